// Package jsonwalk reads JSON one value at a time, for data files whose values and faults
// must be reported with their lines. Where no line is needed, use encoding/json.
package jsonwalk

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Cursor is a place in JSON text. After the first fault it yields nothing more,
// and [Cursor.Err] has the cause. The zero value needs a [Cursor.Reset].
type Cursor struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	text    []byte
	err     error

	limits   sdk.Limits
	maxDepth int

	countedTo, linesBefore int
}

// Reset starts on text, which has been through [textfile.Decode].
func (c *Cursor) Reset(text []byte, limits sdk.Limits) {
	c.buffer = *bytes.NewBuffer(text)
	c.decoder.Reset(&c.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	c.text = text
	c.err = nil
	c.countedTo = 0
	c.linesBefore = 0
	c.limits = limits
	c.maxDepth = limits.Of(sdk.LimitNesting)
}

// Err returns the first fault: a [*textfile.SyntaxError] or an [*sdk.LimitError].
func (c *Cursor) Err() error { return c.err }

// More reports whether anything but white space follows a top-level value.
func (c *Cursor) More() bool {
	return c.err == nil && len(bytes.TrimLeft(c.text[c.decoder.InputOffset():], " \t\r\n")) > 0
}

// End requires that nothing is left, and returns [Cursor.Err].
func (c *Cursor) End() error {
	if c.More() {
		c.Fail("invalid JSON: more text follows where the file should end")
	}
	return c.err
}

// Kind returns the kind of the next value: '{', '[', '"', '0' for a number, 't', 'f' or 'n'.
// It returns 0 if there is no value.
func (c *Cursor) Kind() jsontext.Kind {
	if c.err != nil {
		return 0
	}
	return c.decoder.PeekKind()
}

// Line returns the line of the next value.
func (c *Cursor) Line() int {
	start := len(c.text) - len(bytes.TrimLeft(c.text[c.decoder.InputOffset():], " \t\r\n,:"))
	c.linesBefore += bytes.Count(c.text[c.countedTo:start], []byte{'\n'})
	c.countedTo = start
	return c.linesBefore + 1
}

// Text consumes any value and returns a string's content, a number or a boolean
// as written, and otherwise "".
func (c *Cursor) Text() string {
	if kind := c.Kind(); kind == 0 || kind == 'n' || kind == '{' || kind == '[' {
		c.Skip()
		return ""
	}
	token, err := c.decoder.ReadToken()
	if !c.check(err) {
		return ""
	}
	return token.String()
}

// Raw consumes the next value and returns it as it is written.
func (c *Cursor) Raw() []byte {
	if c.err != nil {
		return nil
	}
	value, err := c.decoder.ReadValue()
	if !c.check(err) {
		return nil
	}
	end := int(c.decoder.InputOffset())
	return c.text[end-len(value) : end]
}

// Skip consumes the next value and checks it.
func (c *Cursor) Skip() {
	for outer := c.decoder.StackDepth(); c.step(); {
		if c.decoder.StackDepth() <= outer {
			return
		}
	}
}

// Members consumes an object and yields each key, with the cursor on its value.
// A value that the loop leaves alone is skipped. The loop must not end early.
func (c *Cursor) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for c.open('{'); c.next('}'); {
			key := []byte(c.Text())
			start := c.decoder.InputOffset()
			if c.err != nil || !yield(key) {
				return
			}
			c.skipIfAt(start)
		}
	}
}

// Elements is [Cursor.Members] for an array.
func (c *Cursor) Elements() func(yield func() bool) {
	return func(yield func() bool) {
		for c.open('['); c.next(']'); {
			start := c.decoder.InputOffset()
			if !yield() {
				return
			}
			c.skipIfAt(start)
		}
	}
}

// Fail records a fault at the next value, unless there is one already.
func (c *Cursor) Fail(cause string) {
	if c.err == nil {
		c.failAt(c.Line(), cause)
	}
}

func (c *Cursor) failAt(line int, cause string) {
	c.err = cmp.Or[error](textfile.Conflict(c.text), &textfile.SyntaxError{Line: line, Cause: cause})
}

func (c *Cursor) open(opener jsontext.Kind) {
	if kind := c.Kind(); kind != opener && kind != 0 {
		c.Fail("the JSON has another value where '" + opener.String() + "' should be")
	}
	c.step()
}

// next reports whether the object or array goes on, and otherwise leaves it.
func (c *Cursor) next(closer jsontext.Kind) bool {
	if kind := c.Kind(); kind != closer && kind != 0 {
		return true
	}
	c.step()
	return false
}

func (c *Cursor) skipIfAt(offset int64) {
	if c.decoder.InputOffset() == offset {
		c.Skip()
	}
}

// step consumes one token, and reports whether all is well.
func (c *Cursor) step() bool {
	if c.err != nil {
		return false
	}
	if _, err := c.decoder.ReadToken(); c.check(err) && c.decoder.StackDepth() > c.maxDepth {
		c.err = c.limits.Exceeded(sdk.LimitNesting)
	}
	return c.err == nil
}

// check rewords the decoder's error, whose own text varies between runs.
func (c *Cursor) check(err error) bool {
	if err == nil {
		return true
	}
	cause := "the text ends too early"
	offset := len(c.text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		cause = syntax.Err.Error()
		offset = min(int(syntax.ByteOffset), offset)
	}
	c.failAt(1+bytes.Count(c.text[:offset], []byte{'\n'}), "invalid JSON: "+cause)
	return false
}
