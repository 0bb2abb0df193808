package show

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk/safetext"
)

// addLessons lists the recorded lessons that bear on the subject and its paths.
func (r *Result) addLessons(ctx context.Context) filler {
	lessons := r.relevant(r.readLessons(ctx))
	where := r.session.Command("reflections")
	return addList(r, &r.kept.Lessons, lessons, "lessons", where).atMost(shortList)
}

// reflectionsResult is what show needs of the result of reflections.
type reflectionsResult interface{ Lessons() []query.Lesson }

func (r *Result) readLessons(ctx context.Context) []query.Lesson {
	result, err := query.Ask[reflectionsResult](ctx, r.session, "reflections", nil, nil)
	if err == nil {
		return result.Lessons()
	}
	if failure := query.ErrorOf(err); failure.Kind != query.Usage { // Usage means that this engine has no such question.
		r.whole.Notes = append(slices.Clip(r.whole.Notes), "The lessons could not be read: "+failure.Message)
	}
	return nil
}

// relevant keeps the lessons that name the subject, one of its files or their symbols, or share words with its title.
func (r *Result) relevant(lessons []query.Lesson) []query.Lesson {
	const (
		enough    = 2
		maxLesson = 600
	)
	if len(lessons) == 0 {
		return nil
	}
	terms := r.terms()
	scores := map[query.Lesson]int{}
	for _, lesson := range lessons {
		scores[lesson] = 0
		for _, word := range distinctWords(lesson.Category + " " + lesson.Text) {
			scores[lesson] += terms[word]
		}
	}
	lessons = list.Filter(lessons, func(lesson query.Lesson) bool { return scores[lesson] >= enough })
	slices.SortStableFunc(lessons, func(a, b query.Lesson) int { return cmp.Compare(scores[b], scores[a]) })
	return list.Map(lessons, func(lesson query.Lesson) query.Lesson {
		return query.Lesson{Category: lesson.Category, Text: safetext.Truncate(lesson.Text, maxLesson)}
	})
}

// terms weighs the words that tie a lesson to the subject: 1 for a hint, and more for a name.
func (r *Result) terms() map[string]int {
	const (
		hint         = 1
		symbol       = 2
		name         = 4
		shortestHint = 4
	)
	terms := map[string]int{}
	add := func(term string, weight int) {
		if term = strings.ToLower(term); weight > hint || len(term) >= shortestHint && !slices.Contains(commonWords, term) {
			terms[term] = max(terms[term], weight)
		}
	}
	for _, word := range distinctWords(r.whole.Title + " " + strings.Join(r.whole.Tags, " ")) {
		add(word, hint)
	}
	add(r.ID, name)
	for _, id := range r.paths {
		v, known := r.graph.ByID(id)
		if !known {
			continue
		}
		node := r.graph.Node(v)
		add(node.ID, name)
		add(path.Base(node.ID), symbol)
		add(strings.TrimSuffix(path.Base(node.ID), path.Ext(node.ID)), hint)
		if folder := path.Dir(node.ID); strings.Contains(folder, "/") {
			add(folder, symbol)
			add(path.Base(folder), hint)
		}
		for _, declared := range node.Symbols {
			if textindex.IsCompound(declared.Name) {
				add(declared.Name, symbol)
			}
		}
	}
	return terms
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
