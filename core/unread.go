package core

import "github.com/spectool/spectool/sdk"

// IsUnread reports whether a diagnostic says that something should have been read and was not.
func IsUnread(found sdk.Diagnostic) bool {
	return found.Unread || found.Code == sdk.CodeUnreadableFile || found.Code == sdk.CodeLimitExceeded
}

// Unread returns what the part's source should have read and did not, with paths as answers show them.
func (p *Part) Unread() (unread []sdk.Diagnostic) {
	for _, found := range p.Reply.Diagnostics {
		if IsUnread(found) {
			found.File = p.Path(found.File)
			unread = append(unread, found)
		}
	}
	return unread
}

// Unread returns what should have been read and was not. An answer may claim
// "none" or "all clear" only if this is empty.
func (g *Graph) Unread() (unread []sdk.Diagnostic) {
	for _, finding := range g.findings {
		if IsUnread(finding.Diagnostic) {
			unread = append(unread, finding.Diagnostic)
		}
	}
	return unread
}
