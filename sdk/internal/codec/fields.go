package codec

import (
	"bytes"
	"errors"
	"sync"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// ErrMalformed is the error for bytes that are no message.
var ErrMalformed = errors.New("not valid protobuf")

type encoder struct{ data []byte }

// encoders keeps grown buffers, so that a batch costs one allocation.
var encoders = sync.Pool{New: func() any { return new(encoder) }}

func marshal[Message any](message *Message, encode func(*encoder, *Message)) []byte {
	e, _ := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.data = e.data[:0]
	encode(e, message)
	return bytes.Clone(e.data)
}

func (e *encoder) integer(tag, value uint64) {
	e.data = protowire.AppendVarint(protowire.AppendVarint(e.data, tag), value)
}

func (e *encoder) text(tag uint64, value string) {
	e.data = protowire.AppendString(protowire.AppendVarint(e.data, tag), value)
}

// message calls write for the contents, and then puts their length before them.
func (e *encoder) message(tag uint64, write func()) {
	e.integer(tag, 0)
	start := len(e.data)
	write()
	size := len(e.data) - start
	if further := protowire.SizeVarint(uint64(size)) - 1; further > 0 {
		e.data = append(e.data, make([]byte, further)...)
		copy(e.data[start+further:], e.data[start:])
	}
	protowire.AppendVarint(e.data[:start-1], uint64(size))
}

func (e *encoder) generated(tag uint64, message proto.Message) {
	// Marshalling fails only for required fields and checked strings, and we have neither.
	e.message(tag, func() { e.data, _ = proto.MarshalOptions{}.MarshalAppend(e.data, message) })
}

// decoder holds the space that backs the many short lists of strings.
type decoder struct{ shared []string }

// extend appends to a list in the shared space if it ends there. The result has
// no spare capacity in that space, so appending to it cannot touch a neighbour.
func (d *decoder) extend(list []string, text string) []string {
	if len(list) < cap(list) {
		return append(list, text)
	}
	if len(list) == 0 && len(d.shared) == cap(d.shared) {
		d.shared = make([]string, 0, 1024)
	}
	if len(d.shared) == cap(d.shared) || len(list) > 0 && &list[len(list)-1] != &d.shared[len(d.shared)-1] {
		return append(list, text)
	}
	d.shared = append(d.shared, text)
	end := len(d.shared)
	return d.shared[end-len(list)-1 : end : end]
}

// Fields steps through a message. Its strings share the message's memory.
type Fields struct {
	Rest []byte
	// Tag is the field's number and wire type. Bytes or integer is its value.
	Tag     uint64
	Bytes   []byte
	integer uint64
	Err     error
}

// Next reports whether there is one more field.
func (f *Fields) Next() bool {
	if len(f.Rest) == 0 || f.Err != nil {
		return false
	}
	var size int
	if f.Tag, size = protowire.ConsumeVarint(f.Rest); size > 0 {
		f.Rest = f.Rest[size:]
		switch number, kind := protowire.DecodeTag(f.Tag); kind {
		case protowire.BytesType:
			f.Bytes, size = protowire.ConsumeBytes(f.Rest)
		case protowire.VarintType:
			f.integer, size = protowire.ConsumeVarint(f.Rest)
		default:
			size = protowire.ConsumeFieldValue(number, kind, f.Rest)
		}
	}
	if size < 0 {
		f.Err = ErrMalformed
		return false
	}
	f.Rest = f.Rest[size:]
	return true
}

func (f *Fields) text() string { return unsafe.String(unsafe.SliceData(f.Bytes), len(f.Bytes)) }

// grown adds a zero item to a list, and returns its address.
func grown[List ~[]Item, Item any](list *List) *Item {
	var zero Item
	*list = append(*list, zero)
	return &(*list)[len(*list)-1]
}
