package project

import (
	"path"
	"slices"
	"strings"
)

// isInstalled reports whether a folder of this name never holds the project's own code.
func isInstalled(name string) bool {
	switch name {
	case "node_modules", "bower_components", "jspm_packages", "__pycache__", "site-packages", "Pods", "Carthage", "DerivedData",
		".git", ".hg", ".svn", ".jj", ".venv", ".tox", ".nox", ".eggs", ".yarn", ".pnpm-store", ".bundle", ".gradle", ".dart_tool",
		".terraform", ".cache", ".parcel-cache", ".turbo", ".next", ".nuxt", ".output", ".svelte-kit", ".astro", ".angular",
		".docusaurus", ".vercel", ".netlify", ".serverless", ".wrangler", ".build", ".ipynb_checkpoints", ".history":
		return true
	default:
		return strings.HasSuffix(name, ".egg-info")
	}
}

// isOnDemand reports whether a folder in f seldom holds the project's own code, so
// that only the files which something imports are scanned.
func (f *Folder) isOnDemand(name string) bool {
	switch name {
	case "vendor", "_vendor", "testdata":
		return !f.isJVMPackage()
	case ".storybook", ".vitepress", ".vuepress":
		return false
	case ".github", ".vscode", ".idea", ".husky", ".claude", ".cursor", ".agents":
		return true
	default:
		return name[0] == '.' && f.startsProject() // where tools keep their folders
	}
}

func (f *Folder) isJVMPackage() bool {
	for folder := f; folder.Parent != nil; folder = folder.Parent {
		if name := path.Base(folder.Path); (name == "java" || name == "kotlin" || name == "scala") && folder != f {
			return true
		}
	}
	return false
}

func isOutputName(name string) bool {
	switch name {
	case "build", "_build", "dist", "out", "target", "obj", "coverage", "htmlcov", "_site", "storybook-static", "venv":
		return true
	default:
		return false
	}
}

// isMadeByTool spots a folder by the marker that its tool leaves in it.
func (f *Folder) isMadeByTool() bool {
	if name := path.Base(f.Path); name == "vendor" || name == "_vendor" {
		return slices.ContainsFunc([]string{"modules.txt", "autoload.php", "bundle", "vendor.txt", "vendored.txt"}, f.Has) ||
			f.HasExtension(".dist-info")
	}
	return slices.ContainsFunc([]string{"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", ".cargo-checksum.json"}, f.Has)
}

// isOutput spots a name such as "build" at the top of a project, unless the folder is plainly a package.
func (f *Folder) isOutput() bool {
	return isOutputName(path.Base(f.Path)) && f.Parent.startsProject() &&
		!f.Has("__init__.py") && !f.Has("mod.rs") && !f.Has("Cargo.toml") && !f.HasExtension(".go")
}

func (f *Folder) startsProject() bool {
	return f.Parent == nil || f.HasExtension(".csproj") || slices.ContainsFunc([]string{
		"package.json", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts",
		"build.sbt", "pubspec.yaml", "composer.json", "Gemfile", "Package.swift",
	}, f.Has)
}

// HasExtension reports whether the name of any entry ends so.
func (f *Folder) HasExtension(extension string) bool {
	for _, entry := range f.entries {
		if strings.HasSuffix(entry.Name(), extension) {
			return true
		}
	}
	return false
}
