package cli

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/term"
)

func terminalOf(stream io.Writer) (descriptor int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func allowsColor(stream io.Writer) bool {
	_, isTerminal := terminalOf(stream)
	return isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// terminalWidth returns 0, for no limit, unless the stream is a terminal or is
// standard output with COLUMNS set.
func terminalWidth(stream io.Writer) int {
	if descriptor, isTerminal := terminalOf(stream); isTerminal {
		if width, _, err := term.GetSize(descriptor); err == nil && width > 0 {
			return width
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 && stream == io.Writer(os.Stdout) {
		return width
	}
	return 0
}

// withoutControls keeps a project's text from steering the terminal.
func withoutControls(text string) string {
	return strings.Map(func(char rune) rune {
		if char != '\n' && char != '\t' && (unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char)) {
			return unicode.ReplacementChar
		}
		return char
	}, text)
}

func isClosedPipe(err error) bool {
	const (
		windowsBrokenPipe  = syscall.Errno(109)
		windowsPipeClosing = syscall.Errno(232)
	)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsPipeClosing))
}
