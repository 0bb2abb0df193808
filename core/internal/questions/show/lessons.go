package show

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// addLessons lists the recorded lessons that bear on the subject and its paths.
func (s *subject) addLessons(ctx context.Context) filler {
	lessons, where := s.relevant(s.readLessons(ctx)), s.session.Command("reflections")
	return addList(s, &s.kept.Lessons, lessons, "lessons", where).atMost(shortList)
}

func (s *subject) readLessons(ctx context.Context) (lessons []lessonRow) {
	answer, err := s.session.Ask(ctx, "reflections", nil, nil)
	if err != nil {
		if failure := query.ErrorOf(err); failure.Kind != query.Usage { // which says that this engine has no such question
			s.whole.Notes = append(slices.Clip(s.whole.Notes), "The lessons could not be read: "+failure.Message)
		}
		return nil
	}
	table, _ := query.Field[sdk.Table](answer.Document(), "lessons")
	for _, row := range table.Rows {
		cell := func(name string) string {
			text, _ := row[slices.Index(table.Columns, name)].(sdk.String)
			return string(text)
		}
		lessons = append(lessons, lessonRow{Category: cell("category"), Text: cell("text")})
	}
	return lessons
}

// relevant keeps the lessons that name the subject, one of its files or their symbols, or share words with its title.
func (s *subject) relevant(lessons []lessonRow) []lessonRow {
	const enough, maxLesson = 2, 600
	if len(lessons) == 0 {
		return nil
	}
	terms, scores := s.terms(), map[lessonRow]int{}
	for _, lesson := range lessons {
		scores[lesson] = 0
		for _, word := range distinctWords(lesson.Category + " " + lesson.Text) {
			scores[lesson] += terms[word]
		}
	}
	lessons = list.Filter(lessons, func(lesson lessonRow) bool { return scores[lesson] >= enough })
	slices.SortStableFunc(lessons, func(a, b lessonRow) int { return cmp.Compare(scores[b], scores[a]) })
	return list.Map(lessons, func(lesson lessonRow) lessonRow {
		return lessonRow{lesson.Category, safetext.Truncate(lesson.Text, maxLesson)}
	})
}

// terms weighs the words that tie a lesson to the subject: 1 for a hint, and more for a name.
func (s *subject) terms() map[string]int {
	const hint, symbol, name, shortestHint = 1, 2, 4, 4
	terms := map[string]int{}
	add := func(term string, weight int) {
		if term = strings.ToLower(term); weight > hint || len(term) >= shortestHint && !slices.Contains(commonWords, term) {
			terms[term] = max(terms[term], weight)
		}
	}
	for _, word := range distinctWords(s.whole.Title + " " + strings.Join(s.whole.Tags, " ")) {
		add(word, hint)
	}
	add(s.ID, name)
	for _, id := range s.paths {
		v, known := s.graph.ByID(id)
		if !known {
			continue
		}
		node := s.graph.Node(v)
		add(node.ID, name)
		add(path.Base(node.ID), symbol)
		add(strings.TrimSuffix(path.Base(node.ID), path.Ext(node.ID)), hint)
		if folder := path.Dir(node.ID); strings.Contains(folder, "/") {
			add(folder, symbol)
			add(path.Base(folder), hint)
		}
		for _, declared := range node.Symbols {
			if isCompound(declared.Name) {
				add(declared.Name, symbol)
			}
		}
	}
	return terms
}

// isCompound reports whether a symbol's name has several words, so that prose does not hold it by chance.
func isCompound(name string) bool {
	return strings.LastIndexFunc(name, func(char rune) bool { return char == '_' || unicode.IsUpper(char) }) > 0
}

var commonWords = strings.Fields("with from that this when into only must should will have test tests file files index main make then")

// distinctWords keeps paths and ids whole, and gives a path's last segment too.
func distinctWords(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("-_./", char)
	}) {
		word = strings.Trim(word, "-./")
		words = append(words, word, path.Base(word))
	}
	slices.Sort(words)
	return slices.Compact(words)
}
