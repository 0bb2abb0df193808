package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// contentWords are the words by which a script names the kinds of content.
var contentWords = map[string]sdk.Content{
	"specs": sdk.ContentSpecs, "tasks": sdk.ContentTasks, "code": sdk.ContentCode, "outlines": sdk.ContentOutlines,
	"mentions": sdk.ContentMentions, "progress": sdk.ContentProgress, "bodies": sdk.ContentBodies, "uses": sdk.ContentUses,
	"folders": sdk.ContentFolders, "requirements": sdk.ContentRequirements,
}

// wordsFor names some content, in the order of the sdk's constants.
func wordsFor(content sdk.Content) []string {
	words := []string{}
	for word, kind := range contentWords {
		if content.Any(kind) {
			words = append(words, word)
		}
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Compare(contentWords[a], contentWords[b]) })
	return words
}

// scalar is text, or a number or boolean as it is written.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if strings.IndexByte(`"{[n`, data[0]) >= 0 {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

type scriptOption struct {
	Name, Description string
	Default           scalar
	Choices           []scalar
	List              bool
}

type scriptOptions []scriptOption

// UnmarshalJSON takes an empty object for an empty list.
func (o *scriptOptions) UnmarshalJSON(data []byte) error {
	if string(bytes.Join(bytes.Fields(data), nil)) == "{}" {
		return nil
	}
	return json.Unmarshal(data, (*[]scriptOption)(o))
}

type scriptDescription struct {
	Name        string
	Version     scalar
	Description string
	Markers     []string
	Options     scriptOptions
	Provides    []string
	Codes       []sdk.Code
	ReadsInput  bool `json:"reads_input"`
	PlansTasks  bool `json:"plans_tasks"`
}

func parseDescription(text []byte) (sdk.SourceInfo, error) {
	var given scriptDescription
	err := json.Unmarshal(text, &given)
	if wrong, isType := errors.AsType[*json.UnmarshalTypeError](err); isType {
		return sdk.SourceInfo{}, wrongType(wrong)
	} else if err != nil {
		return sdk.SourceInfo{}, fmt.Errorf("%.80q is not valid JSON; %s", bytes.TrimSpace(text), onlyJSON)
	}
	info := sdk.SourceInfo{
		Name: given.Name, Version: string(given.Version), Description: given.Description,
		Codes: given.Codes, ReadsInput: given.ReadsInput, PlansTasks: given.PlansTasks,
	}
	for _, marker := range given.Markers {
		if marker != "" {
			marker = path.Clean(marker)
		}
		info.Markers = append(info.Markers, marker)
	}
	for _, option := range given.Options {
		declared := sdk.Option{Name: option.Name, Description: option.Description, Default: string(option.Default), List: option.List}
		for _, choice := range option.Choices {
			declared.Choices = append(declared.Choices, string(choice))
		}
		info.Options = append(info.Options, declared)
	}
	info.Provides, err = parseContent(given.Provides)
	return info, err
}

func wrongType(wrong *json.UnmarshalTypeError) error {
	wanted := map[reflect.Kind]string{
		reflect.Slice: "a list", reflect.Struct: "an object", reflect.Bool: "true or false", reflect.String: "text",
	}
	switch field := strings.ToLower(wrong.Field); field {
	case "":
		return errors.New("it is not a JSON object")
	case "options":
		return errors.New(`"options" must be a list of {"name", "description", "default", "choices"}`)
	default:
		return fmt.Errorf("%q needs %s where it has a JSON %s", field, wanted[wrong.Type.Kind()], wrong.Value)
	}
}

func parseContent(words []string) (content sdk.Content, err error) {
	if len(words) == 0 {
		return sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies, nil
	}
	for _, word := range words {
		if contentWords[word] == 0 {
			return 0, fmt.Errorf(`"provides" has %.80q, which is none of %s`, word, strings.Join(wordsFor(^sdk.Content(0)), ", "))
		}
		content |= contentWords[word]
	}
	return content, nil
}

type scriptRequest struct {
	Root      string                     `json:"root"`
	Want      []string                   `json:"want"`
	Options   map[string]json.RawMessage `json:"options"`
	Defaulted []string                   `json:"defaulted"`
	Confine   []string                   `json:"confine"`
	Deleted   []string                   `json:"deleted"`
	Input     *scriptInput               `json:"input,omitempty"`
}

type scriptInput struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// encodeRequest writes no null, so that a script can loop over any list.
func encodeRequest(request *sdk.LoadRequest, declared []sdk.Option) ([]byte, error) {
	list := func(items []string) []string { return append([]string{}, items...) }
	encoded := scriptRequest{
		Root: request.Root, Want: wordsFor(request.Want), Options: map[string]json.RawMessage{},
		Defaulted: list(request.Defaulted), Confine: list(request.Confine), Deleted: list(request.Deleted),
	}
	// Text and lists of text always have a JSON form.
	for name, value := range request.Options {
		encoded.Options[name], _ = json.Marshal(value)
	}
	for _, option := range declared {
		if option.List {
			encoded.Options[option.Name], _ = json.Marshal(list(request.List(option.Name)))
		}
	}
	if request.Input != nil {
		encoded.Input = &scriptInput{Name: request.Input.Name, Text: string(textfile.Decode(request.Input.Data))}
	}
	// Escapes keep it ASCII, which a script reads alike in every locale.
	data, err := json.Marshal(encoded)
	var ascii bytes.Buffer
	for _, unit := range utf16.Encode(bytes.Runes(data)) {
		if unit < utf8.RuneSelf {
			ascii.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	return append(ascii.Bytes(), '\n'), err
}
