package sdktest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

const (
	rubbish = "\x00\xff\xfe{[\"---\n: | \x1b[2J\r\n\t- ]}\x80"
	// maxDamagedFiles keeps the checks quick on a large sample.
	maxDamagedFiles = 8
)

type damage struct{ name, text string }

func damages(text string) []damage {
	return []damage{
		{"emptied", ""},
		{"cut in half", text[:len(text)/2]},
		{"replaced by binary data", rubbish},
		{"given merge conflict markers", "<<<<<<< ours\n" + text + "\n=======\n" + text + "\n>>>>>>> theirs\n"},
	}
}

// rubbishAtMarkers tries each marker as a file, and as a folder, of binary data.
func (s *sourceSuite) rubbishAtMarkers(ctx context.Context) error {
	for _, marker := range s.info.Markers {
		name := path.Clean(strings.NewReplacer("*", "x", "?", "x").Replace(marker))
		for _, file := range []string{name, name + "/1.md"} {
			if _, err := s.loadFiles(ctx, s.newRoot(""), map[string]string{file: rubbish}); isFault(err) {
				return fmt.Errorf("with binary data in %s: %w", file, err)
			}
		}
	}
	return nil
}

// badInput wants a file that is empty, cut short, binary or in conflict to cost only that file.
func (s *sourceSuite) badInput(ctx context.Context) error {
	root := s.newRoot("")
	if err := writeFiles(root, s.files); err != nil {
		return err
	}
	holders := map[string]bool{}
	for _, node := range s.healthy.Nodes {
		if _, known := s.files[node.File]; known {
			holders[node.File] = true
		}
	}
	for _, name := range s.filesToDamage() {
		for _, damage := range damages(s.files[name]) {
			reply, err := s.loadFiles(ctx, root, map[string]string{name: damage.text})
			switch {
			case isFault(err):
				return fmt.Errorf("with %s %s: %w", name, damage.name, err)
			case err != nil && holders[name] && len(holders) > 1:
				return fmt.Errorf("with %s %s, the whole load failed; a bad file must cost that file only: %w", name, damage.name, err)
			case err == nil && strings.Contains(fmt.Sprint(reply.Diagnostics), root):
				return fmt.Errorf("with %s %s, a diagnostic holds an absolute path", name, damage.name)
			case err != nil || difference(s.healthy, reply) != nil:
				s.influential = append(s.influential, name)
			}
		}
		if err := writeFiles(root, map[string]string{name: s.files[name]}); err != nil {
			return err
		}
	}
	return nil
}

// filesToDamage picks files from all over the sample.
func (s *sourceSuite) filesToDamage() []string {
	names := slices.Sorted(maps.Keys(s.files))
	picked := make([]string, min(len(names), maxDamagedFiles))
	for index := range picked {
		picked[index] = names[index*len(names)/len(picked)]
	}
	return picked
}

// readList wants a list of the files read, if there is one, to have each whose damage changed the reply.
func (s *sourceSuite) readList(context.Context) error {
	if len(s.healthy.Read) == 0 {
		return nil
	}
	listed := map[string]bool{}
	for _, name := range s.healthy.Read {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(s.root, name)
		}
		listed[filepath.Clean(name)] = true
	}
	for _, name := range s.influential {
		if !listed[filepath.Join(s.root, filepath.FromSlash(name))] {
			return fmt.Errorf("the reply depends on %s, but Read leaves it out, so a cached graph would go stale", name)
		}
	}
	return nil
}

// awkwardText wants the same graph with CRLF line ends and below an odd folder name, and no fault for an odd title.
func (s *sourceSuite) awkwardText(ctx context.Context) error {
	reply, err := s.loadFiles(ctx, s.newRoot("it's [a] 仕様 #1 %20"), s.files)
	if err == nil {
		err = difference(s.healthy, reply)
	}
	if err != nil {
		return fmt.Errorf("below a folder with an awkward name: %w", err)
	}

	reply, err = s.loadRewritten(ctx, strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n"))
	if err == nil && (!slices.Equal(ids(reply), ids(s.healthy)) || len(reply.Edges) != len(s.healthy.Edges)) {
		err = errors.New("the ids or the edges changed")
	}
	if err != nil {
		return fmt.Errorf("with CRLF line ends: %w", err)
	}

	for _, node := range s.healthy.Nodes {
		if node.Title != "" {
			if _, err := s.loadRewritten(ctx, strings.NewReplacer(node.Title, "仕様 👩\u200d💻 \u202e\x1b[2J caf\xe9")); isFault(err) {
				return fmt.Errorf("with an awkward title: %w", err)
			}
			break
		}
	}
	return nil
}

// loadRewritten loads the sample with a replacement made in each of its text files.
func (s *sourceSuite) loadRewritten(ctx context.Context, replacer *strings.Replacer) (*sdk.LoadReply, error) {
	files := maps.Clone(s.files)
	for name, text := range files {
		if utf8.ValidString(text) {
			files[name] = replacer.Replace(text)
		}
	}
	return s.loadFiles(ctx, s.newRoot(""), files)
}
