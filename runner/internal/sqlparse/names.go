package sqlparse

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

const namePart = `(?:"(?:[^"]|"")*"|[\pL_][\pL\pN_$]*)`

var (
	onePart    = regexp.MustCompile(namePart)
	dottedName = regexp.MustCompile(namePart + `(?:\s*\.\s*` + namePart + `)*`)
	// leadingName also steps over an alias written in front, as in `from o: main.orders`.
	leadingName = regexp.MustCompile(`^(?:` + namePart + `\s*:\s*)?(` + dottedName.String() + `)`)
	pivotQuery  = regexp.MustCompile(`(?is)^[\s(]*(?:(?:with|select|from)\b.*\b)?pivot(?:_wider)?\b`)
	afterFrom   = regexp.MustCompile(`(?i)\b(?:from|join|pivot)\s+$`)
	noAlias     = regexp.MustCompile(
		`(?i)^\s*($|[),]|(where|on|using|join|left|right|inner|full|cross|group|order|limit|union|qualify)\b)`)
	fileName = regexp.MustCompile(`(?i)\b(?:from|join|pivot)\s+'`)
)

func nameSpan(sql string, offset int) (from, to int) {
	if span := leadingName.FindStringSubmatchIndex(sql[offset:]); span != nil {
		return offset + span[2], offset + span[3]
	}
	return offset, offset
}

func firstWord(statement string) int {
	return len(statement) - len(strings.TrimLeft(sqltext.Mask(statement), " \t\n"))
}

func isPivot(statement string) bool { return pivotQuery.MatchString(sqltext.Mask(statement)) }

// scanNames stands in for the parse tree of a pivot with no `in` list, which the engine won't give.
// It returns every name in the statement as a possible table, so no dependency is missed.
func scanNames(statement string) Query {
	masked := sqltext.Mask(statement)
	var query Query
	if fileName.MatchString(masked) {
		query.TableFunctions = append(query.TableFunctions, "read_csv")
	}
	for _, span := range dottedName.FindAllStringIndex(masked, -1) {
		parts := onePart.FindAllString(masked[span[0]:span[1]], -1)
		for i, part := range parts {
			parts[i] = Unquote(part)
		}
		name := strings.ToLower(parts[len(parts)-1])
		followsFrom := afterFrom.MatchString(masked[max(0, span[0]-80):span[0]])
		hasAlias := !followsFrom || !noAlias.MatchString(masked[span[1]:])
		switch isCall := strings.HasPrefix(strings.TrimSpace(masked[span[1]:]), "("); {
		case isCall && (followsFrom || strings.HasPrefix(name, "read_")):
			query.TableFunctions = append(query.TableFunctions, name)
			fallthrough
		case isCall || slices.Contains(clockKeywords, name):
			query.Functions = append(query.Functions, name)
		case len(parts) == 2:
			query.Tables = append(query.Tables, Table{Schema: parts[0], Name: parts[1], From: span[0], To: span[1],
				HasAlias: hasAlias, IsGuess: !followsFrom})
		case len(parts) == 1 && (followsFrom || strings.HasSuffix(strings.TrimSpace(masked[:span[0]]), ",")):
			query.Tables = append(query.Tables,
				Table{Name: parts[0], From: span[0], To: span[1], HasAlias: hasAlias, IsGuess: true})
		}
	}
	return query
}

// Unquote returns the name that a plain or quoted identifier stands for.
func Unquote(identifier string) string {
	if len(identifier) < 2 || identifier[0] != '"' {
		return identifier
	}
	return strings.ReplaceAll(identifier[1:len(identifier)-1], `""`, `"`)
}

var macroHead = regexp.MustCompile(`(?is)^\s*create\s+(?:or\s+replace\s+)?(?:macro|function)\s+(?:main\.)?(` +
	namePart + `)\s*\(.*?\)\s*as\b(\s*table\b)?`)

// Macro is a `create macro` statement taken apart.
type Macro struct {
	Name    string
	IsTable bool
	// Rest is the statement from the end of its name on.
	Rest sqltext.Text
	// Body is a select statement that uses all that the macro does.
	Body sqltext.Text
}

// ReadMacro takes a statement apart, if it creates a macro.
func ReadMacro(statement sqltext.Text) (Macro, bool) {
	span := macroHead.FindStringSubmatchIndex(sqltext.Mask(statement.SQL))
	if span == nil {
		return Macro{}, false
	}
	end := len(statement.SQL)
	macro := Macro{Unquote(statement.SQL[span[2]:span[3]]), span[4] >= 0, statement.Slice(span[3], end),
		statement.Slice(span[1], end)}
	if !macro.IsTable {
		macro.Body.SQL = "select " + macro.Body.SQL
	}
	return macro, true
}

var readingStart = regexp.MustCompile(`(?i)^[\s(]*(explain(\s+analyze)?\s+)?` +
	`(select|from|with|values|table|pivot|unpivot|describe|show|summarize|pragma|call)\b`)

// OnlyReads tells whether a statement is of a kind that writes no file. A read-only database refuses changes to
// itself, but would let `copy ... to` write over it.
func OnlyReads(statement string) bool { return readingStart.MatchString(sqltext.Mask(statement)) }
