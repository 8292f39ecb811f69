package extract

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the database/sql driver

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/extract/secret"
	"github.com/wqrun/wqrun/runner/internal/extract/spool"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

type sqlite struct {
	path   string
	pool   *sql.DB
	tx     *sql.Tx
	tables []string
}

func openSQLite(ctx context.Context, setting string, vault *secret.Vault, projectDir string) (snapshot, error) {
	path, err := vault.Expand("sqlite", setting, nil)
	if err != nil {
		return nil, err
	}
	db := &sqlite{path: path}
	if !filepath.IsAbs(path) {
		path = filepath.Join(projectDir, path)
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no SQLite file at %s", setting)
	}
	address := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: "mode=ro&_pragma=query_only(1)&_pragma=busy_timeout(10000)"}
	if db.pool, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, err
	}
	if db.tx, err = db.pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: true}); err == nil {
		// The snapshot starts with this first read.
		db.tables, err = engine.Values[string](ctx, db.tx, "select name from sqlite_schema where type in ('table', 'view')")
	}
	if err != nil {
		db.close()
		return nil, fmt.Errorf("can't read %s: %w", setting, err)
	}
	return db, nil
}

func (db *sqlite) address() string { return filepath.Clean(db.path) }

// close ignores errors: nothing was written, so nothing can be lost.
func (db *sqlite) close() {
	if db.tx != nil {
		_ = db.tx.Rollback()
	}
	_ = db.pool.Close()
}

func (db *sqlite) tableQuery(_ context.Context, table string) (string, error) {
	if !slices.ContainsFunc(db.tables, func(name string) bool { return strings.EqualFold(name, table) }) {
		return "", fmt.Errorf("the database has no table %q%s", table, problem.Suggest(table, db.tables))
	}
	return "select * from " + engine.Ident(table), nil
}

// repeatSuffix is what SQLite adds to a subquery's repeated column name.
var repeatSuffix = regexp.MustCompile(`:\d+$`)

func (db *sqlite) describe(ctx context.Context, query string) (columns []spool.Column, err error) {
	rows, err := db.tx.QueryContext(ctx, "select * from ("+query+"\n) limit 0")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	types, err := rows.ColumnTypes()
	for _, declared := range types {
		column := spool.Column{Name: declared.Name(), Declared: declared.DatabaseTypeName()}
		if first := repeatSuffix.ReplaceAllString(column.Name, ""); slices.Contains(columnNames(columns), first) {
			column.Name = first
		}
		if column.Preferred = preferredType(column.Declared); column.Preferred == "DECIMAL" {
			column.Precision, column.Scale = declaredDigits(column.Declared)
		}
		columns = append(columns, column)
	}
	return columns, err
}

// preferredType reads a declaration as SQLite does, by the words in it. SQLite doesn't enforce it, so the values decide.
func preferredType(declared string) string {
	for _, rule := range [][2]string{
		{"BOOL", "BOOLEAN"}, {"DATETIME", "TIMESTAMP"}, {"TIMESTAMP", "TIMESTAMP"}, {"DATE", "DATE"}, {"INT", "BIGINT"}, {"BLOB", "BLOB"},
		{"REAL", "DOUBLE"}, {"FLOA", "DOUBLE"}, {"DOUB", "DOUBLE"}, {"DEC", "DECIMAL"}, {"NUMERIC", "DECIMAL"},
	} {
		if strings.Contains(declared, rule[0]) {
			return rule[1]
		}
	}
	return ""
}

func (db *sqlite) stream(ctx context.Context, query string, from *mark, rows *spool.Spool) (*mark, error) {
	// A unary plus changes no value but hides the declared type, by which the driver would reinterpret dates.
	wrapped := wrap(query, rows, from, func(_ int, column string) string { return "+" + column })
	values, targets, cells := make([]any, len(rows.Columns)), make([]any, len(rows.Columns)), make([][]byte, len(rows.Columns))
	for i := range values {
		targets[i] = &values[i]
	}
	var lastCursor any
	err := engine.Each(ctx, db.tx, wrapped, func(row *sql.Rows) error {
		if err := row.Scan(targets...); err != nil {
			return err
		}
		for i, value := range values {
			cells[i] = sqliteCell(value, &rows.Columns[i])
		}
		if rows.Cursor >= 0 {
			lastCursor = values[rows.Cursor]
		}
		return rows.Add(cells)
	}, sqliteParameters(from)...)
	if err != nil || lastCursor == nil {
		return nil, err
	}
	// SQLite sorts all text after all numbers, so one stray text would hide every later number.
	_, isText := lastCursor.(string)
	if cursor := rows.Columns[rows.Cursor]; cursor.Seen&spool.Blob != 0 || isText && cursor.HasNumbers() {
		return nil, fmt.Errorf("the cursor %q must hold only numbers or only text", cursor.Name)
	}
	return &mark{Value: string(rows.LastCursor), IsNumber: !isText}, nil
}

func sqliteParameters(from *mark) []any {
	if from == nil {
		return nil
	}
	if whole, err := strconv.ParseInt(from.Value, 10, 64); from.IsNumber && err == nil {
		return []any{whole}
	}
	if number, err := strconv.ParseFloat(from.Value, 64); from.IsNumber && err == nil {
		return []any{number}
	}
	return []any{from.Value}
}

func sqliteCell(value any, column *spool.Column) []byte {
	var text string
	switch v := value.(type) {
	case int64:
		text = strconv.FormatInt(v, 10)
		column.SawNumber(text)
	case float64:
		format := byte('f')
		if size := math.Abs(v); size >= 1e15 || size != 0 && size < 1e-6 {
			format = 'e'
		}
		text = strings.TrimPrefix(strconv.FormatFloat(v, format, -1, 64), "+")
		column.SawDouble(text)
	case []byte:
		text = `\x` + hex.EncodeToString(v)
		column.Seen |= spool.Blob
	case string:
		text = v
		column.Seen |= textKind(v, column.Preferred)
	default:
		return nil
	}
	return append([]byte{}, text...)
}

// isoTime matches SQLite's own spellings of a time, to the microsecond that the engine keeps.
var isoTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:([T ](?:[01]\d|2[0-3]):[0-5]\d)(?::[0-5]\d(?:\.\d{1,6}0*)?(Z|[-+](?:0\d|1[0-4]):[0-5]\d)?)?)?$`)

func textKind(text, preferred string) spool.Kind {
	if preferred != "DATE" && preferred != "TIMESTAMP" {
		return spool.Text
	}
	match := isoTime.FindStringSubmatch(text)
	if match == nil {
		return spool.Text
	}
	switch _, err := time.Parse(time.DateOnly, match[1]); {
	case err != nil:
		return spool.Text
	case match[3] != "":
		return spool.Instant
	case match[2] != "":
		return spool.Timestamp
	default:
		return spool.Date
	}
}
