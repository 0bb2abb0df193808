package project

import "testing"

func TestFromEqualsJoin(t *testing.T) {
	tree := &Project{Root: "/work/app"}
	root := &Folder{Path: "."}
	inner := &Folder{Path: "src/ui", Parent: &Folder{Path: "src", Parent: root}}
	for _, folder := range []*Folder{root, inner.Parent, inner} {
		for _, relative := range []string{
			".", "..", "./", "../", "./a", "./a/", "../a/b", "../../a", "../../../app/a", "../../../../x", "./../a", "././a", ".//a", "..//a",
			"./a/../b", "./a/.", "./..a", "../\xff",
		} {
			want := tree.Join(folder.Path, relative)
			if got := tree.From(folder, relative); got != want {
				t.Errorf("%q from %s: got %q, want %q", relative, folder.Path, got, want)
			}
		}
	}
}
