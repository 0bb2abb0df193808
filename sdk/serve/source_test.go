package serve

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// staged has two phases. Its spec's title is the value of its option.
type staged struct{}

func (staged) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{Name: "staged", Options: []sdk.Option{{Name: "title", Default: "Last"}}}
}

func (staged) Load(_ context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	reply := &sdk.LoadReply{Nodes: []sdk.Node{
		{ID: "z", Kind: sdk.KindSpec, Title: request.Options["title"]},
		{ID: "a", Kind: sdk.KindSpec}, {ID: "b", Kind: sdk.KindSpec}, {ID: "extra", Kind: sdk.KindSpec, Optional: true},
		{ID: "one", Kind: sdk.KindStage}, {ID: "two", Kind: sdk.KindStage},
	}}
	for _, ends := range [][2]string{{"one", "a"}, {"one", "extra"}, {"one", "two"}, {"b", "a"}, {"two", "b"}, {"two", "one"}, {"z", "two"}} {
		reply.Edges = append(reply.Edges, sdk.Edge{From: ends[0], To: ends[1], Kind: sdk.Follows})
	}
	reply.Edges = append(reply.Edges, sdk.Edge{From: "a", To: "one", Kind: sdk.Related})
	return reply, nil
}

// collector joins a reply as a host would that has only plugin.proto.
type collector struct {
	pb.Source_LoadServer
	all pb.LoadBatch
}

func (*collector) Context() context.Context { return context.Background() }

func (c *collector) Send(batch *pb.LoadBatch) error {
	data, err := proto.Marshal(batch)
	if err != nil {
		return err
	}
	return proto.UnmarshalOptions{Merge: true}.Unmarshal(data, &c.all)
}

func TestTheFirstReleaseGetsDefaultsAndNoStages(t *testing.T) {
	for revision, want := range [][]string{
		{"spec z Last", "spec a ", "spec b ", "spec extra ", "b>a", "z>b", "z>a"},
		{
			"spec z ", "spec a ", "spec b ", "spec extra ", "stage one ", "stage two ",
			"one>a", "one>extra", "one>two", "b>a", "two>b", "two>one", "z>two", "a>one",
		},
	} {
		var host collector
		server := sourceServer{source: staged{}}
		if err := server.Load(&pb.LoadRequest{Want: uint32(sdk.ContentSpecs), Revision: uint32(revision)}, &host); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, node := range host.all.Nodes {
			got = append(got, node.Kind+" "+node.Id+" "+node.Title)
		}
		for _, edge := range host.all.Edges {
			got = append(got, edge.From+">"+edge.To)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("revision %d:\n%s", revision, diff)
		}
	}
}
