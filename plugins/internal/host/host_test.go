package host

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/dial"
)

func TestHandshake(t *testing.T) {
	folder := t.TempDir()
	socket := filepath.Join(folder, "socket")
	for line, want := range map[string]string{
		"1|1|unix|" + socket + "|grpc|\r":      "",
		"hello":                                `printed "hello" in place of the handshake`,
		"2|1|unix|" + socket + "|grpc":         "in place of the handshake",
		"1|2|unix|" + socket + "|grpc":         "protocol version 2, and this spectool speaks version 1",
		"1|1|unix|" + socket + "|netrpc":       "not grpc",
		"1|1|unix|" + folder + "/../side|grpc": "not on a socket in the folder",
		"1|1|tcp|" + socket + "|grpc":          "not on a socket in the folder",
	} {
		parsed, err := parseHandshake(line, folder)
		if want == "" && (err != nil || parsed.address != socket) {
			t.Errorf("%q: %+v, %v", line, parsed, err)
		} else if want != "" && (!errors.Is(err, dial.ErrFault) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: error = %v, want %q", line, err, want)
		}
	}
}

func TestTailKeepsTheCauseAndTheEnd(t *testing.T) {
	output := newOutput(func(error) {})
	_, _ = io.WriteString(output.stderr(), strings.Repeat("old\n", tailBytes)+"panic: boom\n\n1\n2\n3\n4\n5\n6\n\x1b[2J7\a\n")
	want := "panic: boom | … | 2 | 3 | 4 | 5 | 6 | \\x1b[2J7\\x07"
	if got := output.tail(); got != want {
		t.Errorf("tail = %q, want %q", got, want)
	}
}

func TestFloodAllowanceIsForOneCall(t *testing.T) {
	killed := false
	output := newOutput(func(error) { killed = true })
	block := make([]byte, floodBytes/16)
	for range 17 {
		output.beginCall()
		_, _ = output.stderr().Write(block)
	}
	if killed {
		t.Fatal("killed for what many calls printed together")
	}
	for range 16 {
		_, _ = output.stderr().Write(block)
	}
	if !killed {
		t.Error("not killed for a flood")
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("1|1|unix|/folder/socket|grpc\n", "\x1b]0;title\a\xff\u202e\u009b")
	f.Fuzz(func(t *testing.T, first, second string) {
		output := newOutput(func(error) {})
		for _, stream := range []io.Writer{output.stdout(), output.stderr()} {
			_, _ = io.WriteString(stream, first)
			_, _ = io.WriteString(stream, second+"\n")
		}
		parsed, err := parseHandshake(<-output.firstLine, "/folder")
		if err == nil && parsed.network == "unix" && filepath.Dir(parsed.address) != filepath.Clean("/folder") {
			t.Errorf("accepted the address %q", parsed.address)
		}
		if tail := output.tail(); !utf8.ValidString(tail) || strings.ContainsFunc(tail, unicode.IsControl) {
			t.Errorf("tail = %q", tail)
		}
	})
}
