package wire

import (
	"math"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// EncodeSourceInfo returns the message for a source's description.
func EncodeSourceInfo(info sdk.SourceInfo) *pb.SourceInfo {
	return &pb.SourceInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, encodeOption),
		Markers: info.Markers, Provides: uint32(info.Provides), ReadsInput: info.ReadsInput,
	}
}

// DecodeSourceInfo undoes [EncodeSourceInfo].
func DecodeSourceInfo(info *pb.SourceInfo) sdk.SourceInfo {
	return sdk.SourceInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, decodeOption),
		Markers: info.Markers, Provides: sdk.Content(info.Provides), ReadsInput: info.ReadsInput,
	}
}

// EncodeLoadRequest returns the message for a request.
func EncodeLoadRequest(request *sdk.LoadRequest) *pb.LoadRequest {
	message := &pb.LoadRequest{
		Root: request.Root, Want: uint32(request.Want), Options: request.Options, Confine: request.Confine, Deleted: request.Deleted,
		Limits: make(map[string]int64, len(request.Limits)), WantProgress: request.Progress != nil,
	}
	for limit, value := range request.Limits {
		message.Limits[string(limit)] = int64(value)
	}
	if request.Input != nil {
		message.Input = &pb.Input{Name: request.Input.Name, Data: request.Input.Data}
	}
	return message
}

// DecodeLoadRequest undoes [EncodeLoadRequest]. The request gets progress if
// its sender wants any.
func DecodeLoadRequest(message *pb.LoadRequest, progress func(done, total int)) *sdk.LoadRequest {
	request := &sdk.LoadRequest{
		Root: message.Root, Want: sdk.Content(message.Want), Options: message.Options, Confine: message.Confine, Deleted: message.Deleted,
		Limits: make(sdk.Limits, len(message.Limits)),
	}
	for limit, value := range message.Limits {
		request.Limits[sdk.Limit(limit)] = int(value)
	}
	if message.Input != nil {
		request.Input = &sdk.Input{Name: message.Input.Name, Data: message.Input.Data}
	}
	if message.WantProgress {
		request.Progress = progress
	}
	return request
}

// decodeRole keeps a number that is out of range from wrapping round to a valid role.
func decodeRole(role pb.Role) sdk.Role { return sdk.Role(min(uint32(role), math.MaxUint8)) }
