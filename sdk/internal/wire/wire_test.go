package wire

import (
	"errors"
	"io"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/proto"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// filled returns a value in which every field, at any depth, is set, and differs
// from its neighbours. So a field that the model gains, and the protocol does not
// carry, fails a round trip. Its strings are not valid UTF-8.
func filled[Model any](t *testing.T) Model {
	t.Helper()
	var model Model
	count := 0
	var fill func(value reflect.Value)
	fill = func(value reflect.Value) {
		count++
		switch value.Kind() {
		case reflect.String:
			value.SetString("caf\xe9 " + strconv.Itoa(count))
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Int:
			value.SetInt(int64(count))
		case reflect.Uint8, reflect.Uint32:
			value.SetUint(uint64(count%200 + 1))
		case reflect.Pointer:
			value.Set(reflect.New(value.Type().Elem()))
			fill(value.Elem())
		case reflect.Slice:
			value.Set(reflect.MakeSlice(value.Type(), 2, 2))
			fill(value.Index(0))
			fill(value.Index(1))
		case reflect.Map:
			key := reflect.New(value.Type().Key()).Elem()
			element := reflect.New(value.Type().Elem()).Elem()
			fill(key)
			fill(element)
			value.Set(reflect.MakeMap(value.Type()))
			value.SetMapIndex(key, element)
		case reflect.Struct:
			for _, field := range value.Fields() {
				fill(field)
			}
		case reflect.Interface:
			value.Set(reflect.ValueOf(everyValue()))
		case reflect.Func:
			value.Set(reflect.MakeFunc(value.Type(), func([]reflect.Value) []reflect.Value { return nil }))
		default:
			t.Fatalf("the model has a %s, which this test cannot fill", value.Type())
		}
	}
	fill(reflect.ValueOf(&model).Elem())
	return model
}

func everyValue() sdk.Value {
	return sdk.List{
		sdk.String(""), sdk.String("\xff"), sdk.Int(0), sdk.Int(-1 << 63), sdk.Float(0), sdk.Float(0.1), sdk.Bool(false), sdk.Bool(true),
		sdk.Null{}, sdk.Strings{}, sdk.Strings{"", "a"}, sdk.List{}, sdk.Object{}, sdk.Object{{Name: "", Value: sdk.Null{}}}, sdk.Table{},
		sdk.Table{Columns: []string{"a", "b"}, Rows: [][]sdk.Value{{nil, sdk.Strings{"x"}}, {sdk.Null{}, sdk.Int(1)}}},
	}
}

// crossed returns a message as the other end would get it, after the protobuf
// library has read it by plugin.proto and written it again.
func crossed(t *testing.T, reference proto.Message, contents interface{ Marshal() []byte }) []byte {
	t.Helper()
	data := contents.Marshal()
	if len(data) > 1<<20 {
		t.Errorf("a message of %d bytes: the list was not split into batches", len(data))
	}
	must(t, proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, reference))
	data, err := proto.Marshal(reference)
	must(t, err)
	return data
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func crossedReply(t *testing.T, reply *sdk.LoadReply) *sdk.LoadReply {
	t.Helper()
	var all codec.LoadBatch
	must(t, SendLoadReply(reply, func(batch *codec.LoadBatch) error { return all.Unmarshal(crossed(t, &pb.LoadBatch{}, batch)) }))
	return &all.LoadReply
}

func crossedRequest(t *testing.T, request *sdk.RenderRequest) *sdk.RenderRequest {
	t.Helper()
	var queue [][]byte
	must(t, SendRenderRequest(request, func(batch *codec.RenderBatch) error {
		queue = append(queue, crossed(t, &pb.RenderBatch{}, batch))
		return nil
	}))
	received, err := ReceiveRenderRequest(func() ([]byte, error) {
		if len(queue) == 0 {
			return nil, io.EOF
		}
		batch := queue[0]
		queue = queue[1:]
		return batch, nil
	})
	must(t, err)
	return received
}

func crosses[Model any, Message interface {
	*Model
	Marshal() []byte
	Unmarshal([]byte) error
}](t *testing.T, reference proto.Message) {
	t.Helper()
	for _, sent := range []Message{filled[*Model](t), new(Model)} {
		received := Message(new(Model))
		must(t, received.Unmarshal(crossed(t, reference, sent)))
		same(t, sent, received)
	}
}

func same[Model any](t *testing.T, sent, received Model) {
	t.Helper()
	// No function crosses, but for Progress as LoadRequest.WantProgress.
	local := cmpopts.IgnoreFields(sdk.LoadRequest{}, "Progress")
	if diff := cmp.Diff(sent, received, cmpopts.EquateEmpty(), local); diff != "" {
		t.Errorf("%T did not cross whole; add what is missing to plugin.proto, and run .ci/generate:\n%s", sent, diff)
	}
}

func TestEveryFieldOfTheModelCrosses(t *testing.T) {
	crosses[codec.SourceInfo](t, &pb.SourceInfo{})
	crosses[codec.RendererInfo](t, &pb.RendererInfo{})
	crosses[codec.LoadRequest](t, &pb.LoadRequest{})
	crosses[codec.RenderOutput](t, &pb.RenderOutput{})
	odd := sdk.Node{Urgency: -1, Tags: []string{"", "a"}, Ignored: true, Symbols: []sdk.Symbol{{}}, Title: strings.Repeat("long", 5000)}
	for _, reply := range []*sdk.LoadReply{filled[*sdk.LoadReply](t), {Nodes: []sdk.Node{odd}, Matching: sdk.Matching{Loose: true}}} {
		same(t, reply, crossedReply(t, reply))
	}
	for _, request := range []*sdk.RenderRequest{filled[*sdk.RenderRequest](t), {Result: &sdk.Result{}}} {
		same(t, request, crossedRequest(t, request))
	}
}

func FuzzGraphDecoding(f *testing.F) {
	seed := (&codec.LoadBatch{Progress: &sdk.Progress{Done: 1}, LoadReply: sdk.LoadReply{
		Nodes: []sdk.Node{{ID: "a", Line: 1, Tags: []string{"x", "y"}, Symbols: []sdk.Symbol{{Name: "f"}}}},
		Edges: []sdk.Edge{{From: "a", Role: 1, Remove: []string{"rm"}}}, Read: []string{"a.md"},
	}}).Marshal()
	f.Add(seed)
	f.Add(seed[:len(seed)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		var reply codec.LoadBatch
		err := reply.Unmarshal(data)
		var reference pb.LoadBatch
		if proto.Unmarshal(data, &reference) != nil {
			return
		}
		must(t, err)
		same(t, len(reference.Nodes), len(reply.Nodes))
		for index, node := range reference.Nodes {
			same(t, node.Id, reply.Nodes[index].ID)
		}
		for index, edge := range reference.Edges {
			same(t, edge.Remove, reply.Edges[index].Remove)
		}
		same(t, reference.Read, reply.Read)
	})
}

func TestLongListsCrossInBatches(t *testing.T) {
	reply := &sdk.LoadReply{}
	section := sdk.Section{Title: "long"}
	table := sdk.Table{Columns: []string{"id"}}
	var picture sdk.Picture
	for index := range 10*batchSize + 1 {
		id := strconv.Itoa(index) + string(make([]byte, 200))
		reply.Nodes = append(reply.Nodes, sdk.Node{ID: id})
		reply.Edges = append(reply.Edges, sdk.Edge{From: id})
		section.Rows = append(section.Rows, []sdk.Span{{Text: id}})
		table.Rows = append(table.Rows, []sdk.Value{sdk.String(id)})
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: id})
	}
	if !reflect.DeepEqual(reply, crossedReply(t, reply)) {
		t.Error("the reply changed")
	}
	request := &sdk.RenderRequest{Result: &sdk.Result{
		Document: sdk.Object{{Name: "rows", Value: table}}, Report: []sdk.Section{section, {}, section}, Picture: picture,
	}}
	if !reflect.DeepEqual(request, crossedRequest(t, request)) {
		t.Error("the request changed")
	}
}

func TestDepthMeetsNoParserLimit(t *testing.T) {
	document := sdk.Object{{Name: "leaf", Value: sdk.Null{}}}
	for range 20_000 {
		document = sdk.Object{{Name: "below", Value: document}}
	}
	if !reflect.DeepEqual(document, crossedRequest(t, &sdk.RenderRequest{Result: &sdk.Result{Document: document}}).Result.Document) {
		t.Error("the document changed")
	}
}

func TestMalformedDocumentsAreRefused(t *testing.T) {
	object := func(fields uint64) *pb.Value { return &pb.Value{Kind: &pb.Value_Object{Object: fields}} }
	for name, entries := range map[string][]*pb.Value{
		"no root":           nil,
		"a scalar root":     {{Kind: &pb.Value_Null{}}},
		"two roots":         {object(0), object(0)},
		"a huge count":      {object(1 << 60)},
		"a missing sibling": {object(2), object(1), object(0)},
		"a row of no cells": {object(1), {Kind: &pb.Value_Table{Table: &pb.Table{Rows: 1}}}, object(0)},
	} {
		if _, err := decodeDocument(entries); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// BenchmarkCoding writes and reads 100,000 nodes and their edges with package codec,
// and with the protobuf library's own code. That leaves out copying to and from the model.
func BenchmarkCoding(b *testing.B) {
	reply := &sdk.LoadReply{}
	for index := range 100_000 {
		id := strconv.Itoa(index) + "-step"
		file := "specs/" + id + "/README.md"
		reply.Nodes = append(reply.Nodes, sdk.Node{
			ID: id, Kind: sdk.KindSpec, Title: "Step " + id, Status: "planned", State: sdk.StateOpen, File: file, Line: 1, Tags: []string{"a", "b"},
		})
		edge := sdk.Edge{From: id, To: "0-step", Kind: sdk.DependsOn, File: file, Line: 4}
		reply.Edges = append(reply.Edges, edge, edge)
	}
	b.Run("codec", func(b *testing.B) {
		for b.Loop() {
			var all codec.LoadBatch
			must(b, SendLoadReply(reply, func(batch *codec.LoadBatch) error { return all.Unmarshal(batch.Marshal()) }))
		}
	})
	b.Run("library", func(b *testing.B) {
		var sent pb.LoadBatch
		must(b, proto.Unmarshal((&codec.LoadBatch{LoadReply: *reply}).Marshal(), &sent))
		for b.Loop() {
			data, err := proto.Marshal(&sent)
			must(b, errors.Join(err, proto.Unmarshal(data, &pb.LoadBatch{})))
		}
	})
}
