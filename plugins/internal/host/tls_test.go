//go:build unix

package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/serve"
)

// The test binary, linked under a plugin's name, is a source that only describes itself.
type describedOnly struct {
	sdk.Source
	name string
}

func (d describedOnly) Describe() sdk.SourceInfo { return sdk.SourceInfo{Name: d.name} }

func TestMain(m *testing.M) {
	if name, isPlugin := strings.CutPrefix(filepath.Base(os.Args[0]), "spectool-source-"); isPlugin {
		if name == "insecure" {
			_ = os.Unsetenv("PLUGIN_CLIENT_CERT")
		}
		serve.Source(describedOnly{name: name})
	}
	m.Run()
}

// TestMutualTLS connects as on Windows, to a plugin that takes the host's certificate and to one that ignores it.
func TestMutualTLS(t *testing.T) {
	mutualTLS = true
	defer func() { mutualTLS = false }()
	pool := NewPool(nil, func() string { return "" })
	defer pool.Close()
	for _, security := range []string{"tls", "insecure"} {
		self, _ := os.Executable()
		path := filepath.Join(t.TempDir(), "spectool-source-"+security)
		if err := os.Symlink(self, path); err != nil {
			t.Fatal(err)
		}
		executable, _ := discovery.At(path)
		running, err := pool.launch(t.Context(), executable)
		if err != nil {
			t.Fatalf("%s: %v", security, err)
		}
		var other peer.Peer
		const method = "/spectool.plugin.v1.Source/Describe"
		err = running.client.Connection.Invoke(t.Context(), method, &emptypb.Empty{}, &emptypb.Empty{}, grpc.Peer(&other))
		if err != nil || other.AuthInfo.AuthType() != security {
			t.Errorf("%s: connected with %v, error %v", security, other.AuthInfo, err)
		}
	}
}
