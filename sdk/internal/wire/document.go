package wire

import (
	"errors"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/pb"
)

var errMalformedDocument = errors.New("the document's entries do not form one object")

// flattener writes a document's values in order, each container before its contents.
type flattener struct {
	out     *sender[codec.RenderBatch]
	pending []*pb.Value
}

func (f *flattener) flush() {
	f.out.send(&codec.RenderBatch{Document: f.pending})
	f.pending = nil
}

func (f *flattener) write(name string, value sdk.Value) {
	if f.out.err != nil {
		return
	}
	if len(f.pending) == batchSize {
		f.flush()
	}
	entry := &pb.Value{Name: name}
	f.pending = append(f.pending, entry)
	switch value := value.(type) {
	case sdk.String:
		entry.Kind = &pb.Value_Text{Text: string(value)}
	case sdk.Int:
		entry.Kind = &pb.Value_Integer{Integer: int64(value)}
	case sdk.Float:
		entry.Kind = &pb.Value_Real{Real: float64(value)}
	case sdk.Bool:
		entry.Kind = &pb.Value_Boolean{Boolean: bool(value)}
	case sdk.Null:
		entry.Kind = &pb.Value_Null{Null: true}
	case sdk.Strings:
		entry.Kind = &pb.Value_Texts{Texts: &pb.Texts{Items: value}}
	case sdk.List:
		entry.Kind = &pb.Value_List{List: uint64(len(value))}
		for _, item := range value {
			f.write("", item)
		}
	case sdk.Object:
		entry.Kind = &pb.Value_Object{Object: uint64(len(value))}
		for _, field := range value {
			f.write(field.Name, field.Value)
		}
	case sdk.Table:
		entry.Kind = &pb.Value_Table{Table: &pb.Table{Columns: value.Columns, Rows: uint64(len(value.Rows))}}
		for _, row := range value.Rows {
			f.write("", sdk.List(row))
		}
	}
}

// unflattener undoes a flattener.
type unflattener struct {
	entries   []*pb.Value
	malformed bool
}

func decodeDocument(entries []*pb.Value) (sdk.Object, error) {
	reader := unflattener{entries: entries}
	document, isObject := reader.field().Value.(sdk.Object)
	if !isObject || reader.malformed || len(reader.entries) > 0 {
		return nil, errMalformedDocument
	}
	return document, nil
}

func (u *unflattener) field() sdk.Field {
	if len(u.entries) == 0 {
		u.malformed = true
		return sdk.Field{}
	}
	entry := u.entries[0]
	u.entries = u.entries[1:]
	field := sdk.Field{Name: entry.Name}
	switch kind := entry.Kind.(type) {
	case *pb.Value_Text:
		field.Value = sdk.String(kind.Text)
	case *pb.Value_Integer:
		field.Value = sdk.Int(kind.Integer)
	case *pb.Value_Real:
		field.Value = sdk.Float(kind.Real)
	case *pb.Value_Boolean:
		field.Value = sdk.Bool(kind.Boolean)
	case *pb.Value_Null:
		field.Value = sdk.Null{}
	case *pb.Value_Texts:
		field.Value = sdk.Strings(kind.Texts.GetItems())
	case *pb.Value_List:
		field.Value = sdk.List(contents(u, kind.List, u.value))
	case *pb.Value_Object:
		field.Value = sdk.Object(contents(u, kind.Object, u.field))
	case *pb.Value_Table:
		field.Value = sdk.Table{Columns: kind.Table.GetColumns(), Rows: contents(u, kind.Table.GetRows(), u.row)}
	}
	return field
}

func (u *unflattener) value() sdk.Value { return u.field().Value }

func (u *unflattener) row() []sdk.Value {
	cells, isList := u.value().(sdk.List)
	u.malformed = u.malformed || !isList
	return cells
}

func contents[Item any](u *unflattener, count uint64, next func() Item) []Item {
	u.malformed = u.malformed || count > uint64(len(u.entries))
	if count == 0 || u.malformed {
		return nil
	}
	items := make([]Item, count)
	for index := range items {
		items[index] = next()
	}
	return items
}
