package codemap

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// lockFolder keeps other spectool processes and goroutines from changing a folder's
// files until unlock is called. It leaves no file in the folder.
func lockFolder(ctx context.Context, folder string) (unlock func(), err error) {
	const retry, timeout = 2 * time.Millisecond, time.Minute
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		lock = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("spectool-%x.lock", sha256.Sum256([]byte(folder)))))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return nil, fmt.Errorf("cannot lock the project folder: %w", err)
	}
	return func() { _ = lock.Unlock() }, nil
}
