// Package stored serves the sources whose whole graph lies in one file.
package stored

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Parser turns a file, as it is stored, into a reply. name is what messages call it.
type Parser func(reader *textfile.Reader, name string, raw []byte) (*sdk.LoadReply, error)

// Load parses the request's input, or else the project's file. With one file
// there is no rest to answer from, so a fault is an error and not a diagnostic.
func Load(request *sdk.LoadRequest, file string, parse Parser) (*sdk.LoadReply, error) {
	reader := textfile.NewReader(request)
	var (
		raw []byte
		err error
	)
	if request.Input == nil {
		raw, err = reader.Bytes(file, sdk.LimitDataBytes, nil)
	} else {
		file = request.Input.Name
		raw = request.Input.Data
		if len(raw) > request.Limits.Of(sdk.LimitDataBytes) {
			err = request.Limits.Exceeded(sdk.LimitDataBytes)
		}
	}
	if textfile.Absent(err) {
		return &sdk.LoadReply{Read: reader.Visited()}, nil
	}
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", access.Err)
	}
	var reply *sdk.LoadReply
	if err == nil {
		reply, err = parse(reader, file, raw)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	reply.Diagnostics = append(reply.Diagnostics, reader.Warnings()...)
	if request.Input == nil {
		reply.Read = reader.Visited()
	}
	return reply, nil
}

// Location returns a stored path in the form that [sdk.Node.File] needs, or ""
// for one that leaves the project.
func Location(stored string) string {
	cleaned := path.Clean(stored)
	hasDrive := strings.HasPrefix(cleaned[1:], ":/") || strings.HasPrefix(cleaned[1:], `:\`)
	if cleaned == "." || hasDrive || !filepath.IsLocal(filepath.FromSlash(cleaned)) {
		return ""
	}
	return cleaned
}
