package scan

// Mention is a name that a file has, and the first line that has it.
type Mention struct {
	Name string
	Line int
}

// Mentions gathers distinct names in the order of the file.
type Mentions struct {
	List []Mention
	seen map[string]bool
}

// Add records the name that lies between two offsets.
func (m *Mentions) Add(text *Text, start, end int) {
	if m.seen[string(text.Bytes[start:end])] {
		return
	}
	if m.seen == nil {
		m.seen = map[string]bool{}
	}
	name := string(text.Bytes[start:end])
	m.seen[name], m.List = true, append(m.List, Mention{name, text.Line(start)})
}

// AddWords records every word between two offsets, whatever it is part of.
func (m *Mentions) AddWords(text *Text, start, end int) {
	for at := start; at < end; at++ {
		if wordEnd := text.WordEnd(at); wordEnd > at {
			m.Add(text, at, wordEnd)
			at = wordEnd
		}
	}
}
