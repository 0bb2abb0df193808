package host

import (
	"net/netip"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/hashicorp/go-plugin"

	"github.com/spectool/spectool/sdk/dial"
)

// mutualTLS keeps other users from a plugin on Windows, where go-plugin listens on a
// loopback port. Elsewhere the socket's folder does that, at a quarter of the cost.
var mutualTLS = runtime.GOOS == "windows"

// handshake is the first line that a plugin prints: "1|1|unix|PATH|grpc", and
// perhaps "|CERTIFICATE".
type handshake struct {
	line, network, address string
	hasCertificate         bool
}

func parseHandshake(line, socketFolder string) (handshake, error) {
	line = strings.TrimSpace(line)
	parts := strings.Split(line, "|")
	if len(parts) < 5 || parts[0] != strconv.Itoa(plugin.CoreProtocolVersion) {
		return handshake{}, faultf("printed %.120q in place of the handshake; a plugin must print nothing to stdout before that", line)
	}
	version := parts[1]
	network := parts[2]
	address := parts[3]
	protocol := parts[4]
	if ours := strconv.Itoa(int(dial.Handshake().ProtocolVersion)); version != ours {
		return handshake{}, faultf("speaks protocol version %.20s, and this spectool speaks version %s; update the older of the two",
			version, ours)
	}
	if protocol != string(plugin.ProtocolGRPC) {
		return handshake{}, faultf("speaks %.20q, not grpc", protocol)
	}
	if !isPrivate(network, address, socketFolder) {
		return handshake{}, faultf("listens at %.20s %.120q, not on a socket in the folder that PLUGIN_UNIX_SOCKET_DIR names", network, address)
	}
	parsed := handshake{line: strings.Join(parts[:5], "|"), network: network, address: address}
	if mutualTLS && len(parts) > 5 && parts[5] != "" {
		parsed.line = strings.Join(parts[:6], "|")
		parsed.hasCertificate = true
	}
	return parsed, nil
}

func isPrivate(network, address, socketFolder string) bool {
	// go-plugin has no Unix sockets on Windows.
	if network == "tcp" && runtime.GOOS == "windows" {
		endpoint, err := netip.ParseAddrPort(address)
		return err == nil && endpoint.Addr().IsLoopback()
	}
	return network == "unix" && filepath.Dir(address) == filepath.Clean(socketFolder)
}
