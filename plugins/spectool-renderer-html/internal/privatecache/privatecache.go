// Package privatecache points the temporary folder at one of the user's own.
//
// go-graphviz keeps compiled code in the temporary folder, and runs what it finds
// there, where on a shared machine anyone could have put it. It does so in its
// own init. This one comes first because Go starts packages in the order of their
// paths, and go-graphviz must wait for wazero, whose path is later than ours.
package privatecache

import "os"

func init() {
	folder, err := os.UserCacheDir()
	if folder += "/spectool"; err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = os.DevNull // in which nothing can be cached
	}
	_ = os.Setenv("TMPDIR", folder) // Windows ignores it, but has a temporary folder for each user
}
