// Command encodefixtures reads one file of the TOON specification's fixtures
// and prints our encoding of each input, as a JSON list. Many inputs are not
// objects, so they cannot reach the encoder through a renderer.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/toonout"
	"github.com/spectool/spectool/sdk"
)

func main() {
	var file struct {
		Tests []struct {
			Input   json.RawMessage
			Options struct {
				Delimiter  string
				IndentSize int
			}
		}
	}
	must(json.NewDecoder(os.Stdin).Decode(&file))
	var encodings []string
	for _, test := range file.Tests {
		options := toonout.Options{Delimiter: ",", Indent: 2}
		if test.Options.Delimiter != "" {
			options.Delimiter = test.Options.Delimiter
		}
		if test.Options.IndentSize != 0 {
			options.Indent = test.Options.IndentSize
		}
		var encoding strings.Builder
		out := output.New(context.Background(), &encoding)
		toonout.Document(out, read(json.NewDecoder(bytes.NewReader(test.Input))), options)
		_, err := out.Finish()
		must(err)
		encodings = append(encodings, encoding.String())
	}
	must(json.NewEncoder(os.Stdout).Encode(encodings))
}

func read(decoder *json.Decoder) sdk.Value {
	token, err := decoder.Token()
	must(err)
	switch token := token.(type) {
	case string:
		return sdk.String(token)
	case float64:
		return sdk.Float(token)
	case bool:
		return sdk.Bool(token)
	case json.Delim:
		var list sdk.List
		for decoder.More() {
			list = append(list, read(decoder))
		}
		_, err := decoder.Token()
		must(err)
		if token == '[' {
			return list
		}
		var object sdk.Object
		for i := 0; i < len(list); i += 2 {
			object = append(object, sdk.Field{Name: string(list[i].(sdk.String)), Value: list[i+1]})
		}
		return object
	default:
		return sdk.Null{}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
