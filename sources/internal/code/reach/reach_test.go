package reach_test

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/codetest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestProjects(t *testing.T) { codetest.Projects(t) }

// reached lists the paths that each file reaches in one way, as "file > path".
func reached(t *testing.T, kind sdk.ReachKind, files map[string]string) (pairs []string) {
	t.Helper()
	for _, node := range codetest.Load(t, &sdk.LoadRequest{Root: fixture.Project(t, files), Want: codetest.Everything}).Nodes {
		for _, reach := range node.Reaches {
			if reach.Kind == kind {
				pairs = append(pairs, node.ID+" > ./"+reach.Path)
			}
		}
	}
	return pairs
}

func TestAFileReachesItsModuleAndThoseThatItsManifestNames(t *testing.T) {
	fixture.Equal(t, reached(t, sdk.ReachModule, map[string]string{
		"Lib/Shop.Core.csproj": "<Project/>", "Lib/A.cs": "", "Web/Web.csproj": "<Project/>", "Web/B.cs": "",
		"Checks/Checks.csproj": `<ProjectReference Include="$(Root)\Shop.Core.csproj"/>`, "Checks/C.cs": "",
		"app/build.gradle.kts": "api(projects.shopData)", "app/D.java": "", "shop-data/build.gradle": "", "shop-data/E.kt": "",
		"one/Cargo.toml": "[package]\nname = \"first\"", "one/src/lib.rs": "",
		"two/Cargo.toml": "[dependencies]\nfirst.workspace = true", "two/src/lib.rs": "",
		"native/f.c": "", "main.go": "", "main.py": "",
	}),
		"Checks/C.cs > ./Checks/", "Checks/C.cs > ./Lib/", "Lib/A.cs > ./Lib/", "Web/B.cs > ./Web/",
		"app/D.java > ./app/", "app/D.java > ./shop-data/", "app/build.gradle.kts > ./app/", "app/build.gradle.kts > ./shop-data/",
		"native/f.c > ./", "one/src/lib.rs > ./one/", "shop-data/E.kt > ./shop-data/", "two/src/lib.rs > ./one/", "two/src/lib.rs > ./two/")
}

func TestAGoFileReachesTheVariablesThatCallsSetInItsPackage(t *testing.T) {
	fixture.Equal(t, reached(t, sdk.ReachModule, map[string]string{
		"call.go": "package p\nvar (\n\ta = 1\n\tb = parse()\n)", "table.go": "package p\nvar c = []T{{parse()}}",
		"plain.go": "package p\nvar d = errors.New(`d`)\nvar e = func(a int) (int, error) { return f() }\nvar _ I = (*T)(nil)",
	}), "call.go > ./table.go", "plain.go > ./call.go", "plain.go > ./table.go", "table.go > ./call.go")
}

func TestJavaAloneNeedsNoModules(t *testing.T) {
	fixture.Equal(t, reached(t, sdk.ReachModule, map[string]string{"build.gradle.kts": "", "A.java": ""}))
}

func TestEveryFileWithAnImportThatLeadsNowhereIsMarked(t *testing.T) {
	fixture.Equal(t, reached(t, sdk.ReachUnfollowed, map[string]string{
		"package.json": "{}", "a.js": `import "@web/b"`, "b.js": `import "@web/b"`, "c.js": `import "./gone"`, "d.js": `import "node:fs"`,
	}), "a.js > ./", "b.js > ./", "c.js > ./")
}
