package config

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/sdk"
)

// RuleKind is the key that says what a rule demands.
type RuleKind string

// The kinds of rule.
const (
	Deny        RuleKind = "deny"
	Allow       RuleKind = "allow"
	Layers      RuleKind = "layers"
	Independent RuleKind = "independent"
	Acyclic     RuleKind = "acyclic"
	NoOrphans   RuleKind = "no-orphans"
)

// Rule is one demand on the imports of a project's code.
type Rule struct {
	Kind RuleKind
	// Name is the user's, or else made of what the rule says.
	Name     string
	Line     int
	Severity sdk.Severity
	// Paths is the value of the kind's own key. For layers it is empty, and Layers has the top one first.
	Paths, From, Entries []pattern.Pattern
	Layers               [][]pattern.Pattern
	Except               []Exception

	RuntimeOnly, Indirect bool
}

// Exception exempts the imports from or of a path, or with To those between two paths.
type Exception struct{ Path, To pattern.Pattern }

func (c *Config) readRules(rules entry) error {
	if rules.value.Kind != yaml.SequenceNode && rules.value.Tag != "!!null" {
		return rules.fault("rules must be a list, each item starting with a dash")
	}
	for _, node := range rules.value.Content {
		entries, err := mapping(node, "a rule")
		rule := Rule{Line: node.Line, Severity: sdk.SeverityError}
		for _, key := range entries {
			err = cmp.Or(err, rule.read(key))
		}
		if err = cmp.Or(err, rule.validate()); err != nil {
			return err
		}
		rule.Name = cmp.Or(rule.Name, rule.wording())
		c.Rules = append(c.Rules, rule)
	}
	return nil
}

func (r *Rule) read(key entry) (err error) {
	switch kind := RuleKind(key.key); kind {
	case Deny, Allow, Layers, Independent, Acyclic, NoOrphans:
		if r.Kind != "" {
			return key.fault("a rule has %s or %s, not both: write two rules", r.Kind, kind)
		}
		r.Kind = kind
		if kind == Layers {
			return r.readLayers(key)
		}
		r.Paths, err = key.patterns()
	case "from":
		r.From, err = key.patterns()
	case "entry":
		r.Entries, err = key.patterns()
	case "except":
		return r.readExceptions(key)
	case "name":
		r.Name, err = key.scalar()
	case "severity":
		r.Severity, err = key.severity()
	case "runtime-only":
		r.RuntimeOnly, err = key.boolean()
	case "indirect":
		r.Indirect, err = key.boolean()
	default:
		return key.fault("unknown key %q: a rule takes from with deny or allow, layers, independent with entry, acyclic or no-orphans, "+
			"and name, severity, except, runtime-only and indirect", key.key)
	}
	return err
}

func (r *Rule) readLayers(key entry) (err error) {
	if key.value.Kind != yaml.SequenceNode || len(key.value.Content) == 0 {
		return key.fault("layers must be a list, with the top layer first")
	}
	r.Layers, err = readEach(key.value.Content, func(node *yaml.Node) ([]pattern.Pattern, error) {
		return entry{key: "a layer", line: node.Line, value: node}.patterns()
	})
	return err
}

func (r *Rule) readExceptions(key entry) error {
	items, err := key.list()
	for _, item := range items {
		from, to, isPair := strings.Cut(item, "->")
		var exception Exception
		if exception.Path, err = key.pattern(from); err == nil && isPair {
			exception.To, err = key.pattern(to)
		}
		if err != nil {
			return err
		}
		r.Except = append(r.Except, exception)
	}
	return err
}

func (r *Rule) validate() error {
	at := entry{line: r.Line}
	takesFrom := r.Kind == Deny || r.Kind == Allow
	switch {
	case r.Kind == "":
		return at.fault("a rule needs deny, allow, layers, independent, acyclic or no-orphans")
	case takesFrom && len(r.From) == 0:
		return at.fault("%s needs from, the code that the rule is about", r.Kind)
	case !takesFrom && len(r.From) > 0:
		return at.fault("from goes with deny or allow, not with %s", r.Kind)
	case r.Kind != Independent && len(r.Entries) > 0:
		return at.fault("entry goes with independent, not with %s", r.Kind)
	case r.Kind != Allow && r.Kind != Layers && len(r.Paths) == 0:
		return at.fault("%s lists no path", r.Kind)
	default:
		return nil
	}
}

// wording names a rule by as little as tells it from others, since baselines store the name.
func (r *Rule) wording() string {
	switch r.Kind {
	case Deny, Allow:
		return string(r.Kind) + " from " + strings.Join(list.Texts(r.From...), ", ")
	case Layers:
		return string(r.Kind)
	default:
		return string(r.Kind) + " " + strings.Join(list.Texts(r.Paths...), ", ")
	}
}
