package config

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Ignore silences some codes under some paths.
type Ignore struct {
	Codes []string
	Paths []pattern.Pattern
	Line  int
}

// Severity returns the severity that the config gives a diagnostic, else its own.
func (c *Config) Severity(found sdk.Diagnostic) sdk.Severity {
	for _, ignore := range c.Ignores {
		if slices.Contains(ignore.Codes, string(found.Code)) && found.File != "" && pattern.Any(ignore.Paths, found.File) {
			return query.Off
		}
	}
	for _, setting := range c.Severities {
		if setting.Key == string(found.Code) {
			return sdk.Severity(setting.Value)
		}
	}
	return found.Severity
}

func (c *Config) readCheck(key entry) (err error) {
	switch key.key {
	case "severities":
		c.Severities, err = key.settings(readSeverity)
	case "ignore":
		err = c.readIgnores(key)
	case "runtime-only":
		c.RuntimeOnly, err = key.boolean()
	default:
		err = key.fault("unknown key %q: check takes severities, ignore and runtime-only", key.key)
	}
	return err
}

func readSeverity(code entry) (Setting, error) {
	severity, err := code.severity()
	return Setting{Key: code.key, Value: string(severity), Line: code.line}, err
}

func (c *Config) readIgnores(ignores entry) error {
	if ignores.value.Kind != yaml.SequenceNode && ignores.value.Tag != "!!null" {
		return ignores.fault("ignore must be a list of {code, paths}")
	}
	for _, node := range ignores.value.Content {
		entries, err := mapping(node, "each item of ignore")
		ignore := Ignore{Line: node.Line}
		for _, key := range entries {
			switch key.key {
			case "code":
				ignore.Codes, err = key.list()
			case "paths":
				ignore.Paths, err = key.patterns()
			default:
				err = key.fault("unknown key %q: an item of ignore takes code and paths", key.key)
			}
			if err != nil {
				return err
			}
		}
		if len(ignore.Codes) == 0 || len(ignore.Paths) == 0 {
			return cmp.Or(err, entry{line: node.Line}.fault("an item of ignore needs code and paths; severities turns a code off everywhere"))
		}
		c.Ignores = append(c.Ignores, ignore)
	}
	return nil
}
