package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// derived are the codes of what spectool finds in the edges, and so would report twice.
var derived = []sdk.Code{"missing-reference", "ambiguous-reference", "project-not-loaded", "self-edge", "spec-cycle"}

func (p *parser) diagnostic() {
	var found sdk.Diagnostic
	p.members(func(key string) {
		switch key {
		case "severity":
			found.Severity = sdk.Severity(p.word())
		case "code":
			found.Code = sdk.Code(p.text())
		case "message":
			found.Message = p.text()
		case "file":
			found.File = p.file()
		case "line":
			found.Line = p.count()
		case "fix":
			found.Fix = p.text()
		case "node":
			found.Node = p.text()
		case "subject":
			found.Subject = p.text()
		case "unread":
			found.Unread = p.flag()
		default:
			p.unknownKey()
		}
	})
	found.Code = cmp.Or(found.Code, sdk.CodeInvalidField)
	found.Message = cmp.Or(found.Message, string(found.Code))
	switch found.Severity {
	case sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote:
	case "":
		found.Severity = sdk.SeverityWarning
	default:
		p.at.key = "severity"
		p.warn(sdk.CodeInvalidField, fmt.Sprintf("%.80q is read as error", found.Severity), "use error, warning or note")
		found.Severity = sdk.SeverityError
	}
	if !slices.Contains(derived, found.Code) {
		p.reply.Diagnostics = append(p.reply.Diagnostics, found)
	}
}
