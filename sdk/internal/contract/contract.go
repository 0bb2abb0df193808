// Package contract checks what a plugin says against the rules of package sdk.
// The host and the test kit share it, so that they cannot disagree.
package contract

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// ErrFault matches the error for a plugin that misbehaved, as against one that
// declined a request.
var ErrFault = errors.New("the plugin misbehaved")

type faultError struct{ error }

func (faultError) Is(target error) bool { return target == ErrFault }
func (f faultError) Unwrap() error      { return f.error }

// Faultf formats an error that matches [ErrFault].
func Faultf(format string, arguments ...any) error {
	return faultError{fmt.Errorf(format, arguments...)}
}

// Panic returns the fault for a recovered value, with the line that raised it.
// Call it from the deferred function.
func Panic(recovered any) error {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/runtime/")
		if !inRuntime || !more {
			return Faultf("panicked at %s:%d: %v", path.Base(frame.File), frame.Line, recovered)
		}
	}
}

// SourceInfo checks a source's description.
func SourceInfo(info sdk.SourceInfo) error {
	for _, marker := range slices.Concat(info.Markers, info.Roots) {
		if _, err := path.Match(marker, ""); err != nil || !isLocal(marker) {
			return Faultf("the marker %.80q is not a path or pattern below a project's root", marker)
		}
	}
	return description(info.Name, info.Options)
}

// RendererInfo checks a renderer's description.
func RendererInfo(info sdk.RendererInfo) error {
	if strings.ContainsFunc(info.Fence, func(r rune) bool { return r <= ' ' || r == '`' }) {
		return Faultf("the fence %.80q is not one word", info.Fence)
	}
	return description(info.Name, info.Options)
}

func description(name string, options []sdk.Option) error {
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return Faultf("the name %.80q is not lower-case letters, digits and hyphens", name)
	}
	seen := map[string]bool{}
	for _, option := range options {
		switch {
		case option.Name == "" || strings.Contains(option.Name, "="):
			return Faultf("the option name %.80q is empty or holds an equals sign", option.Name)
		case seen[option.Name]:
			return Faultf("the option %.80q is declared twice", option.Name)
		case option.Default != "" && len(option.Choices) > 0 && !slices.Contains(option.Choices, option.Default):
			return Faultf("the default of the option %.80q is not among its choices", option.Name)
		}
		seen[option.Name] = true
	}
	return nil
}

func isLocal(file string) bool { return filepath.IsLocal(filepath.FromSlash(file)) }
