package query_test

import (
	"context"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type request struct {
	ref, mode string
	depth     int
	limit     *int
	tags      []string
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "ref", Required: true, Value: query.String(&r.ref)}, {Name: "mode", Choices: []string{"up"}, Value: query.String(&r.mode)},
		{Name: "depth", Min: 1, Value: query.Int(&r.depth)}, {Name: "limit", Value: query.OptionalInt(&r.limit, 5)},
		{Name: "tag", Value: query.Strings(&r.tags)},
	}
}

func (*request) Run(context.Context, *query.Session) (*query.Answer, error) {
	return &query.Answer{}, nil
}

var question = &query.Question{Name: "ask", New: func() query.Request { return &request{depth: 3} }}

func TestBindKeepsDefaultsAndCleansLists(t *testing.T) {
	bound, err := question.Bind(query.Arguments{"ref": sdk.String("a"), "tag": sdk.Strings{" x", "", "y "}})
	if want := (&request{ref: "a", depth: 3, tags: []string{"x", "y"}}); err != nil || !reflect.DeepEqual(bound, want) {
		t.Errorf("%v, %+v", err, bound)
	}
}

func TestBindRefusesWrongArguments(t *testing.T) {
	for want, wrong := range map[string]query.Arguments{
		"ref is required": {"ref": sdk.String(" ")}, "no parameter": {"dept": sdk.Int(1)}, "one of up": {"mode": sdk.String("down")},
		"at least 1": {"depth": sdk.Int(0)}, "negative": {"limit": sdk.Int(-1)}, "takes an sdk.Int": {"depth": sdk.String("2")},
	} {
		arguments := query.Arguments{"ref": sdk.String("a")}
		maps.Copy(arguments, wrong)
		if _, err := question.Bind(arguments); err == nil || query.ErrorOf(err).Kind != query.Usage || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", wrong, err, want)
		}
	}
}

func TestEncodeLeavesOutOnlyWhatIsTaggedSo(t *testing.T) {
	type row struct {
		ID     string          `json:"id"`
		Hold   string          `json:"hold,omitzero"`
		Count  int             `json:"count,omitempty"`
		Unused bool            `json:"unused,omitempty"`
		Facts  []sdk.Attribute `json:"-"`
	}
	got := query.Encode(struct {
		Absent *int     `json:"absent"`
		None   []string `json:"none"`
		Rows   []row    `json:"rows"`
	}{Rows: []row{{ID: "a", Hold: "later", Facts: []sdk.Attribute{{Name: "id", Value: "forged"}, {Name: "size", Value: "L"}}},
		{ID: "b", Count: 2}}})
	want := sdk.Object{{Name: "none", Value: sdk.Strings(nil)}, {Name: "rows", Value: sdk.Table{
		Columns: []string{"id", "hold", "count", "size"},
		Rows:    [][]sdk.Value{{sdk.String("a"), sdk.String("later"), sdk.Int(0), sdk.String("L")}, {sdk.String("b"), nil, sdk.Int(2), nil}},
	}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
