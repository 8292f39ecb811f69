package delimited

import (
	"bytes"
	"slices"
)

// Survey counts a file's rows and checks its quoting as the bytes go by, without splitting fields, so that the pass
// which hashes a file also shows whether another parser can be trusted with it.
type Survey struct {
	// Line feeds and carriage returns outside quotes, and how many of each follow the last value.
	feeds, returns, lastFeeds, lastReturns int64
	isQuoted                               bool
	previous                               byte
	// besideQuotes marks each byte seen just before an opening quote or just after a closing one.
	besideQuotes [256]bool
	isStarted    bool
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
	if s.isQuoted || s.previous == '"' || bytes.IndexByte(data, '"') >= 0 {
		s.followQuotes(data)
	} else {
		s.feeds, s.returns = s.feeds+count(data, '\n'), s.returns+count(data, '\r')
	}
	s.previous = data[len(data)-1]
	content := bytes.TrimRight(data, "\r\n\t ,;|")
	if len(content) > 0 {
		s.lastFeeds, s.lastReturns = 0, 0
	}
	s.lastFeeds, s.lastReturns = s.lastFeeds+count(data[len(content):], '\n'), s.lastReturns+count(data[len(content):], '\r')
	return size, nil
}

func (s *Survey) followQuotes(data []byte) {
	previous, isQuoted := s.previous, s.isQuoted
	for _, c := range data {
		switch {
		case c == '"':
			if isQuoted = !isQuoted; isQuoted {
				s.besideQuotes[previous] = true
			}
		case isQuoted:
		case c == '\n':
			s.feeds++
		case c == '\r':
			s.returns++
		case previous == '"':
			s.besideQuotes[c] = true
		}
		previous = c
	}
	s.isQuoted = isQuoted
}

// Rows returns the number of rows up to the last that has a value, the header among them. It is known only if the
// file has one kind of line end, and quotes only around whole fields.
func (s *Survey) Rows(separator string) (rows int64, isKnown bool) {
	beside := s.besideQuotes
	for _, c := range []byte{'"', '\n', '\r', separator[0]} {
		beside[c] = false
	}
	isUniform := s.feeds == 0 || s.returns == 0 || s.feeds == s.returns
	rows = 1 + max(s.feeds-s.lastFeeds, s.returns-s.lastReturns)
	return rows, s.isStarted && len(separator) == 1 && isUniform && !s.isQuoted && !slices.Contains(beside[:], true)
}

func count(data []byte, c byte) int64 { return int64(bytes.Count(data, []byte{c})) }
