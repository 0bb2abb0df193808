package rpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/spectool/spectool/sdk"
)

const (
	zstdMagic = "\x28\xb5\x2f\xfd"
	// largestWindow is the most that the zstd program accepts without a flag.
	largestWindow = 128 << 20
)

// unpack returns raw itself unless it is zstd data. It measures that first and
// keeps nothing, so a small file that unpacks to gigabytes costs one window.
func unpack(ctx context.Context, raw []byte, limits sdk.Limits) ([]byte, error) {
	if !bytes.HasPrefix(raw, []byte(zstdMagic)) {
		return raw, nil
	}
	decoder, err := zstd.NewReader(bytes.NewReader(raw), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
	if err != nil {
		return nil, damaged(err)
	}
	defer decoder.Close()

	var size int64
	for err == nil {
		const step = 1 << 20
		var count int64
		count, err = io.CopyN(io.Discard, decoder, step)
		if size += count; size > int64(limits.Of(sdk.LimitDataBytes)) {
			return nil, fmt.Errorf("unpacked, it is %w", limits.Exceeded(sdk.LimitDataBytes))
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, damaged(err)
	}

	text := make([]byte, size)
	if err = decoder.Reset(bytes.NewReader(raw)); err == nil {
		_, err = io.ReadFull(decoder, text)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return text, nil
}

func damaged(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("its zstd window is over %d MiB: unpack it with the zstd program first", largestWindow>>20)
	}
	return fmt.Errorf("damaged zstd data: %w", err)
}
