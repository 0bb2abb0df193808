package textfile

import "github.com/spectool/spectool/sdk"

// Boxes counts the items of Markdown that start with "[ ]" or "[x]", outside code
// fences and comments.
func Boxes(markdown []byte) (progress sdk.Progress) {
	for line := range MarkdownLines(markdown) {
		text := line.Content
		// People indent a nested item further than CommonMark allows.
		if bullet := (cursor{rest: text}); !line.Item && bullet.takeBullet(false) > 0 {
			line.Item, text = true, bullet.rest
		}
		if !line.Item || line.Fenced || line.Comment || len(text) < 3 || text[0] != '[' || text[2] != ']' || len(text) > 3 && !isSpace(text[3]) {
			continue
		}
		switch text[1] {
		case 'x', 'X':
			progress.Done++
			progress.Total++
		case ' ':
			progress.Total++
		}
	}
	return progress
}
