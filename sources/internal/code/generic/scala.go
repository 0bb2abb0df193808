package generic

var scala = &language{
	extensions: []string{".scala"},
	family:     "jvm",
	lex:        kotlin.lex,
	manifests:  jvmManifests,
	grammar: grammar{
		types:      []string{"class", "trait", "object", "enum", "type"},
		functions:  []string{"def"},
		values:     []string{"val", "var"},
		parents:    []string{"extends", "with"},
		namespaces: []string{"package"},
	},
	scoping:        scoping{nestedPackages: true},
	statement:      (*parser).qualifiedImport,
	isTest:         (*parser).isTestClass,
	outsidePackage: jvmPackage,
	finish:         (*parser).collectMentions,
	findUses:       (*scanner).usePackages,
}
