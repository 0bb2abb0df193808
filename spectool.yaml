# spectool holds its own layers with its own rules. See docs/architecture.md.
version: 1
sources:
  code:
    exclude: [docs, .ci, "**/testdata/**"]
rules:
  - name: layers
    layers: [cmd, plugins, [core, sources, renderers], sdk]
    except: ["core/**/*_test.go", core/internal/asktest, "core/internal/*/replay", "renderers/**/*_test.go"]
  - name: plugins-know-no-core
    from: plugins
    deny: core
  - name: engine-on-top
    layers: [core/engine, core/internal/questions, core/query, "core/*.go"]
    indirect: true
    except: ["**/*_test.go", core/internal/asktest, "core/internal/*/replay"]
  - name: one-question-a-package
    independent: "core/internal/questions/*"
  - name: one-format-a-folder
    independent: ["sources/*", "renderers/*"]
    except: [sources/internal, renderers/internal]
  - name: external-plugins-use-the-sdk
    from: "plugins/spectool-source-*"
    allow: sdk
