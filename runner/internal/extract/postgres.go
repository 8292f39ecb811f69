package extract

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/extract/secret"
	"github.com/wqrun/wqrun/runner/internal/extract/spool"
)

const postgresConnectTimeout = 30 * time.Second

// beginSnapshot pins the text forms of values to those that the engine reads without loss, whatever the server's defaults.
const beginSnapshot = `begin isolation level repeatable read read only;
	set local client_encoding = 'UTF8'; set local datestyle = 'ISO'; set local intervalstyle = 'postgres_verbose';
	set local extra_float_digits = 3; set local bytea_output = 'hex'`

var postgresTypes = map[uint32]string{
	pgtype.BoolOID: "BOOLEAN", pgtype.Int2OID: "SMALLINT", pgtype.Int4OID: "INTEGER", pgtype.Int8OID: "BIGINT",
	pgtype.Float4OID: "FLOAT", pgtype.Float8OID: "DOUBLE", pgtype.NumericOID: "DECIMAL", moneyOID: "DECIMAL",
	pgtype.DateOID: "DATE", pgtype.TimeOID: "TIME", pgtype.TimetzOID: "TIMETZ", pgtype.IntervalOID: "INTERVAL",
	pgtype.TimestampOID: "TIMESTAMP", pgtype.TimestamptzOID: "TIMESTAMPTZ",
	pgtype.UUIDOID: "UUID", pgtype.ByteaOID: "BLOB", pgtype.JSONOID: "JSON", pgtype.JSONBOID: "JSON",
}

const moneyOID = 790

type postgres struct{ conn *pgx.Conn }

// strayAt matches a URL whose password holds an unescaped @ or /, so that a part of it would be taken for the host.
var strayAt = regexp.MustCompile(`^\w+://[^?]*[@/][^?]*@`)

func openPostgres(ctx context.Context, setting string, vault *secret.Vault) (snapshot, error) {
	address, err := vault.Expand("postgres", setting, inPostgresAddress)
	if err != nil {
		return nil, err
	}
	config, err := pgx.ParseConfig(address)
	if err != nil || strayAt.MatchString(address) {
		// The parser's message quotes the address.
		return nil, errors.New("the address can't be used: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
			"percent-encode any @, / or % in the password, and check the options and files that it names")
	}
	vault.Keep("(password)", config.Password, true)
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, postgresConnectTimeout)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "wqrun")
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("can't connect to PostgreSQL: %w", cmp.Or(errors.Unwrap(err), err))
	}
	db := postgres{conn}
	if _, err := conn.Exec(ctx, beginSnapshot); err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}

// inPostgresAddress escapes a value for a URL, or quotes it for the form "host=h password=p".
func inPostgresAddress(before, value, after string) string {
	if strings.Contains(before, "://") || !strings.HasSuffix(before, "=") {
		return secret.InURL(before, value, after)
	}
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(value) + "'"
}

func (db postgres) address() string {
	config := db.conn.Config()
	return fmt.Sprint(config.Host, "/", config.Port, "/", config.Database)
}

func (db postgres) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = db.conn.Close(ctx) // Nothing was written, so nothing can be lost.
}

// tableQuery takes the name as written if such a table exists, and otherwise as SQL would read it.
func (db postgres) tableQuery(ctx context.Context, table string) (string, error) {
	exact := strings.ReplaceAll(engine.Ident(table), ".", `"."`)
	for _, spelling := range []string{exact, table} {
		var name *string
		if err := db.conn.QueryRow(ctx, "select to_regclass($1)::text", spelling).Scan(&name); err != nil {
			return "", fmt.Errorf("can't find the table %q: %w", table, err)
		}
		if name != nil {
			return "select * from " + *name, nil
		}
	}
	return "", fmt.Errorf("the database has no table %q; one outside the search path needs its schema in front", table)
}

func (db postgres) describe(ctx context.Context, query string) ([]spool.Column, error) {
	statement, err := db.conn.PgConn().Prepare(ctx, "", query, nil)
	if err != nil {
		return nil, err
	}
	if len(statement.Fields) == 0 {
		return nil, errors.New("the query returns no columns: it must be a select")
	}
	columns := make([]spool.Column, len(statement.Fields))
	for i, field := range statement.Fields {
		column := spool.Column{Name: field.Name, Preferred: postgresTypes[field.DataTypeOID]}
		var isNested bool
		err := db.conn.QueryRow(ctx, `
			select format_type(oid, $2::int), typcategory in ('A', 'C') or typname = 'record' from pg_type where oid = $1::oid`,
			field.DataTypeOID, field.TypeModifier).Scan(&column.Declared, &isNested)
		if err != nil {
			return nil, err
		}
		if isNested {
			column.Preferred = "JSON"
		}
		if field.DataTypeOID == pgtype.NumericOID {
			column.Precision, column.Scale = declaredDigits(column.Declared)
		}
		columns[i] = column
	}
	return columns, nil
}

func (db postgres) stream(ctx context.Context, query string, from *mark, rows *spool.Spool) (*mark, error) {
	wrapped := wrap(query, rows, from, func(i int, column string) string {
		switch {
		case rows.Columns[i].Declared == "money":
			return column + "::numeric"
		case rows.Columns[i].Preferred == "JSON":
			return "to_json(" + column + ")"
		}
		return column
	})
	var parameters [][]byte
	if from != nil {
		parameters = append(parameters, []byte(from.Value))
	}
	if err := copyPostgresRows(db.conn.PgConn().ExecParams(ctx, wrapped, parameters, nil, nil, nil), rows); err != nil {
		return nil, err
	}
	if rows.LastCursor == nil {
		return nil, nil
	}
	last := string(rows.LastCursor)
	if last == "infinity" || last == "Infinity" || last == "NaN" {
		return nil, fmt.Errorf("the cursor %q holds %s, which no later row could pass: leave such rows out with a query", rows.Columns[rows.Cursor].Name, last)
	}
	return &mark{Value: last}, nil
}

func copyPostgresRows(result *pgconn.ResultReader, rows *spool.Spool) error {
	for result.NextRow() {
		cells := result.Values()
		for i, cell := range cells {
			switch column := &rows.Columns[i]; {
			case cell == nil:
			case column.Preferred == "DECIMAL":
				column.SawDecimal(string(cell))
			case (column.Preferred == "DATE" || strings.HasPrefix(column.Preferred, "TIMESTAMP")) && bytes.HasSuffix(cell, []byte(" BC")):
				// The engine wants the era after the date, not after the time.
				date, rest, _ := strings.Cut(strings.TrimSuffix(string(cell), " BC"), " ")
				cells[i] = []byte(strings.TrimSpace(date + " (BC) " + rest))
			}
		}
		if err := rows.Add(cells); err != nil {
			return err
		}
	}
	_, err := result.Close()
	return err
}
