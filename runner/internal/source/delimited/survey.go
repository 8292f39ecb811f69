package delimited

import (
	"bytes"
	"slices"
)

// Survey counts a file's rows and checks its quoting as the bytes go by, without splitting fields, so that the pass
// which hashes a file also shows whether another parser can be trusted with it.
type Survey struct {
	// HasQuotedBreaks says that some row takes more than one line.
	HasQuotedBreaks bool

	// Line feeds, carriage returns and pairs of them outside quotes, and how many of the first two follow the last value.
	feeds, returns, pairs, lastFeeds, lastReturns int64
	// besideQuotes marks each byte seen just before an opening quote or just after a closing one.
	besideQuotes [256]bool
	// hasGap says that an empty line came before a value.
	hasEmptyLine, hasGap bool
	isStarted, isQuoted  bool
	previous             byte
}

// Write takes the file's next bytes. It never fails.
func (s *Survey) Write(data []byte) (int, error) {
	size := len(data)
	if !s.isStarted {
		data, s.previous, s.isStarted = bytes.TrimPrefix(data, []byte("\ufeff")), '\n', true
	}
	if len(data) == 0 {
		return size, nil
	}
	if s.previous == '\r' && data[0] == '\n' && !s.isQuoted {
		s.pairs++
	}
	if s.isQuoted || s.previous == '"' || bytes.IndexByte(data, '"') >= 0 {
		s.followQuotes(data)
	} else {
		s.feeds, s.returns = s.feeds+count(data, '\n'), s.returns+count(data, '\r')
		s.pairs += int64(bytes.Count(data, []byte("\r\n")))
	}
	content := bytes.TrimRight(data, "\r\n\t ,;|")
	end := data[len(content):]
	s.hasEmptyLine = s.hasEmptyLine || hasEmptyLine([]byte{s.previous, data[0]}) || hasEmptyLine(content)
	if len(content) > 0 {
		s.lastFeeds, s.lastReturns, s.hasGap = 0, 0, s.hasEmptyLine
	}
	s.lastFeeds, s.lastReturns = s.lastFeeds+count(end, '\n'), s.lastReturns+count(end, '\r')
	s.hasEmptyLine, s.previous = s.hasEmptyLine || hasEmptyLine(end), data[len(data)-1]
	return size, nil
}

func (s *Survey) followQuotes(data []byte) {
	previous, isQuoted := s.previous, s.isQuoted
	for i, c := range data {
		switch {
		case c == '"':
			if isQuoted = !isQuoted; isQuoted {
				s.besideQuotes[previous] = true
			}
		case c != '\n' && c != '\r':
			if previous == '"' && !isQuoted {
				s.besideQuotes[c] = true
			}
		case isQuoted:
			s.HasQuotedBreaks = true
		case c == '\n':
			if s.feeds++; previous == '\r' && i > 0 {
				s.pairs++
			}
		default:
			s.returns++
		}
		previous = c
	}
	s.isQuoted = isQuoted
}

// Rows returns the number of rows up to the last that has a value, the header among them. It is known only if the
// file has one kind of line end, no empty line among its rows, and quotes only around whole fields.
func (s *Survey) Rows(separator string) (rows int64, isKnown bool) {
	beside := s.besideQuotes
	for _, c := range []byte{'"', '\n', '\r', separator[0]} {
		beside[c] = false
	}
	isUniform := s.feeds == 0 || s.returns == 0 || s.feeds == s.pairs && s.returns == s.pairs
	rows = 1 + max(s.feeds-s.lastFeeds, s.returns-s.lastReturns)
	return rows, s.isStarted && len(separator) == 1 && isUniform && !s.hasGap && !s.isQuoted && !slices.Contains(beside[:], true)
}

func hasEmptyLine(data []byte) bool {
	return bytes.Contains(data, []byte("\n\n")) || bytes.Contains(data, []byte("\n\r")) || bytes.Contains(data, []byte("\r\r"))
}

func count(data []byte, c byte) int64 { return int64(bytes.Count(data, []byte{c})) }
