package ignore

import "strings"

// matchPath matches segment by segment. Like matchName, it returns only to the
// latest wildcard, so no pattern takes exponential time.
func matchPath(segments []string, path string) bool {
	next := 0
	retry := -1
	retryPath := ""
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case next < len(segments) && len(segments[next]) > 1 && strings.Trim(segments[next], "*") == "":
			next++
			if next == len(segments) {
				return true
			}
			retry = next
			retryPath = rest
		case next < len(segments) && matchName(segments[next], name):
			next = next + 1
			path = rest
		case retry >= 0:
			next = retry
			path = retryPath
			_, retryPath, _ = strings.Cut(path, "/")
		default:
			return false
		}
	}
	return next == len(segments)
}

// matchName matches bytes, not characters, as git does.
func matchName(pattern, name string) bool {
	canRetry := false
	retryPattern := ""
	retryName := ""
	for name != "" {
		if pattern != "" && pattern[0] == '*' {
			pattern = pattern[1:]
			canRetry = true
			retryPattern = pattern
			retryName = name
		} else if rest, ok := matchByte(pattern, name[0]); ok {
			pattern = rest
			name = name[1:]
		} else if canRetry {
			retryName = retryName[1:]
			pattern = retryPattern
			name = retryName
		} else {
			return false
		}
	}
	return strings.Trim(pattern, "*") == ""
}

func matchByte(pattern string, char byte) (rest string, ok bool) {
	switch {
	case pattern == "", pattern == `\`:
		return "", false
	case pattern[0] == '[':
		return matchClass(pattern[1:], char)
	case pattern[0] == '\\':
		return pattern[2:], pattern[1] == char
	default:
		return pattern[1:], pattern[0] == char || pattern[0] == '?'
	}
}

// matchClass takes what follows "[". A class with no end matches nothing.
func matchClass(class string, char byte) (rest string, ok bool) {
	negated := class != "" && (class[0] == '!' || class[0] == '^')
	if negated {
		class = class[1:]
	}
	for first := true; class != ""; first = false {
		if class[0] == ']' && !first {
			return class[1:], ok != negated
		}
		if ranges, after := namedClass(class); ranges != "" {
			for ; ranges != ""; ranges = ranges[2:] {
				ok = ok || ranges[0] <= char && char <= ranges[1]
			}
			class = after
			continue
		}
		var low byte
		low, class = classByte(class)
		high := low
		if len(class) > 1 && class[0] == '-' && class[1] != ']' {
			high, class = classByte(class[1:])
		}
		ok = ok || char == low || low <= char && char <= high
	}
	return "", false
}

func classByte(class string) (char byte, rest string) {
	if class[0] == '\\' && len(class) > 1 {
		return class[1], class[2:]
	}
	return class[0], class[1:]
}

// namedClass reads a POSIX class, and returns its ranges as pairs of bytes.
func namedClass(class string) (ranges, rest string) {
	if !strings.HasPrefix(class, "[:") {
		return "", class
	}
	for _, named := range [][2]string{
		{"[:alnum:]", "09AZaz"}, {"[:alpha:]", "AZaz"}, {"[:blank:]", "  \t\t"}, {"[:cntrl:]", "\x00\x1f\x7f\x7f"},
		{"[:digit:]", "09"}, {"[:graph:]", "!~"}, {"[:lower:]", "az"}, {"[:print:]", " ~"},
		{"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "}, {"[:upper:]", "AZ"}, {"[:xdigit:]", "09AFaf"},
	} {
		if after, found := strings.CutPrefix(class, named[0]); found {
			return named[1], after
		}
	}
	return "", class
}
