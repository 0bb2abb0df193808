package project

import "testing"

func TestFromEqualsJoin(t *testing.T) {
	tree, root := &Project{Root: "/work/app"}, &Folder{Path: "."}
	inner := &Folder{Path: "src/ui", Parent: &Folder{Path: "src", Parent: root}}
	for _, folder := range []*Folder{root, inner.Parent, inner} {
		for _, relative := range []string{
			".", "..", "./", "../", "./a", "./a/", "../a/b", "../../a", "../../../app/a", "../../../../x", "./../a", "././a", ".//a", "..//a",
			"./a/../b", "./a/.", "./..a", "../\xff",
		} {
			if got, want := tree.From(folder, relative), tree.Join(folder.Path, relative); got != want {
				t.Errorf("%q from %s: got %q, want %q", relative, folder.Path, got, want)
			}
		}
	}
}
