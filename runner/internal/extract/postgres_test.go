package extract_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/extract"
	"github.com/wqrun/wqrun/runner/internal/extract/pgtest"
	"github.com/wqrun/wqrun/runner/internal/project"
)

func newPostgres(t *testing.T) *pgtest.Database {
	t.Helper()
	server := pgtest.New(t)
	t.Setenv("SHOP_URL", server.URL)
	return server
}

func TestPostgresValuesArriveExactly(t *testing.T) {
	server, w := newPostgres(t), newWarehouse(t)
	server.Exec(`create type mood as enum ('ok'); create domain price as numeric(6, 2);
		do $$ begin
			execute format('alter database %I set datestyle = ''SQL, DMY''', current_database());
			execute format('alter database %I set timezone = ''Europe/Dublin''', current_database());
			execute format('alter database %I set extra_float_digits = -3', current_database());
			execute format('alter database %I set bytea_output = escape', current_database());
		end $$`)
	for _, test := range [][2]string{
		{"12345678901234567890123456.123456789012::numeric(38, 12)", "DECIMAL(38,12),12345678901234567890123456.123456789012"},
		{"'-0.1'::numeric(10, 2)", "DECIMAL(10,2),-0.10"},
		{"1.5::price", "DECIMAL(6,2),1.50"},
		{"0.000000000000000000001::numeric", "DECIMAL(38,21),0.000000000000000000001"},
		{"1e40::numeric", "VARCHAR,1" + strings.Repeat("0", 40)},
		{"'NaN'::numeric(5, 2)", "VARCHAR,NaN"},
		{"12345::numeric(3, -2)", "DECIMAL(38,0),12300"},
		{"null::numeric(5, 2)", "DECIMAL(5,2),NULL"},
		{"'1,234.56'::money", "DECIMAL(38,2),1234.56"},
		{"9223372036854775807", "BIGINT,9223372036854775807"},
		{"0.1::float8 + 0.2::float8", "DOUBLE,0.30000000000000004"},
		{"'-infinity'::float4", "FLOAT,-inf"},
		{"true", "BOOLEAN,true"},
		{"'2024-02-03'::date", "DATE,2024-02-03"},
		{"'infinity'::date", "DATE,infinity"},
		{"'0044-03-15 BC'::date", "DATE,0044-03-15 (BC)"},
		{"'0044-03-15 10:00 BC'::timestamp", "TIMESTAMP,0044-03-15 (BC) 10:00:00"},
		{"'2024-02-03 04:05:06.123456'::timestamp", "TIMESTAMP,2024-02-03 04:05:06.123456"},
		{"'2024-07-03 04:05:06.000001+05:30'::timestamptz", "TIMESTAMP WITH TIME ZONE,2024-07-02 22:35:06.000001+00"},
		{"'1900-01-01 00:00+00'::timestamptz", "TIMESTAMP WITH TIME ZONE,1900-01-01 00:00:00+00"},
		{"'04:05:06+02'::timetz", "TIME WITH TIME ZONE,04:05:06+02"},
		{"'1 year -3 days 04:05:06.000007'::interval", "INTERVAL,1 year -3 days 04:05:06.000007"},
		{"'-1 day 00:00:00.5'::interval", "INTERVAL,-1 day 00:00:00.5"},
		{"'1 day -00:00:00.5'::interval", "INTERVAL,1 day -00:00:00.5"},
		{"'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid", "UUID,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{`'\x00ff'::bytea`, `BLOB,\x00\xFF`},
		{`''::bytea`, `BLOB,`},
		{`'{"n": 0.12345678901234567890}'::jsonb`, `JSON,{"n": 0.12345678901234567890}`},
		{"array['a,b', null]", `JSON,["a,b",null]`},
		{"'ok'::mood", "VARCHAR,ok"},
		{"''", "VARCHAR,"},
		{"null::text", "VARCHAR,NULL"},
		{`E' "é",\r\n\\N '`, "VARCHAR, \"é\",\r\n\\N "},
	} {
		w.load(project.Connection{Postgres: "${SHOP_URL}", Query: "select " + test[0] + " as v;\n"})
		w.expect("select typeof(v), v from raw.s", test[1])
	}
}

func TestPostgresTablesAndLineage(t *testing.T) {
	server, w := newPostgres(t), newWarehouse(t)
	server.Exec(`create schema shop; create table shop."Order Lines" (id int, "ID" int, source_row int); create table plain (id int);
		insert into shop."Order Lines" values (7, 8, 9)`)
	w.load(project.Connection{Postgres: "${SHOP_URL}", Table: "shop.Order Lines"})
	w.expect("select source_file, source_sheet, source_row, id, ID_2, source_row_2, source_extracted_at > now() - interval 1 hour from raw.s",
		"postgres:shop.Order Lines,NULL,1,7,8,9,true")
	w.expect("select cells from raw.s__cells", "[7, 8, 9]")
	w.expect("select header, cell_index from meta.source_columns order by 2", "id,1; ID_2,2; source_row_2,3")
	w.load(project.Connection{Postgres: "${SHOP_URL}", Table: "PLAIN"})
	w.expect("select source_file, row_count from meta.source_files", "postgres:PLAIN,0")
	w.refuses(project.Connection{Postgres: "${SHOP_URL}", Table: "nope"}, `no table "nope"`)
}

func TestPostgresFailuresLoadNothing(t *testing.T) {
	server, w := newPostgres(t), newWarehouse(t)
	server.Exec("create table t (id int); insert into t values (1); create sequence counter")
	w.load(project.Connection{Postgres: "${SHOP_URL}", Table: "t"})
	for query, want := range map[string]string{
		"select 1 / (5000 - n) from generate_series(1, 9000) as n":                                       "division by zero",
		"select n < 5000 or pg_terminate_backend(pg_backend_pid()) from generate_series(1, 900000) as n": "terminating connection",
		"select nextval('counter')": "read-only transaction",
		"delete from t":             "must be a select",
		"select nope from t":        `column "nope" does not exist`,
	} {
		w.refuses(project.Connection{Postgres: "${SHOP_URL}", Query: query}, want)
	}
	w.expect("select id from raw.s", "1")
}

func TestPostgresSourcesShareASnapshot(t *testing.T) {
	server, w := newPostgres(t), newWarehouse(t)
	// The first source waits on a lock, which the writer gives up only once it has committed another row.
	server.Exec("create table t (id int); insert into t values (1); select pg_advisory_lock(7)")
	done := make(chan error)
	var results map[string]*extract.Result
	go func() {
		var err error
		results, err = extract.Run(t.Context(), map[string]project.Connection{
			"a": {Postgres: "${SHOP_URL}", Query: "select id, pg_advisory_xact_lock(7)::text as waited from t"},
			"b": {Postgres: "${SHOP_URL}", Table: "t"},
		}, nil, w.options)
		done <- err
	}()
	server.Exec(`set statement_timeout = '60s'; do $$ begin
		while not exists (select from pg_locks where locktype = 'advisory' and not granted) loop perform pg_sleep(0.01); end loop;
	end $$; insert into t values (2)`)
	server.Exec("select pg_advisory_unlock(7)")
	must(t, <-done)
	if rows, err := results["b"].Load(t.Context(), w.db); rows != 1 || err != nil {
		t.Errorf("the second source has %d rows (%v), want the 1 of the first one's snapshot", rows, err)
	}
}

func TestPostgresPasswords(t *testing.T) {
	server, w := newPostgres(t), newWarehouse(t)
	address, err := url.Parse(server.URL)
	must(t, err)
	const password = `p@ss/w:rd '#%?\ 1`
	user := strings.TrimPrefix(address.Path, "/")
	server.Exec(fmt.Sprintf("create role %s login password $$%s$$", user, password))
	t.Cleanup(func() { server.Exec("drop role " + user) })
	inURL := project.Connection{Postgres: "postgres://" + user + ":${PW}@" + address.Host + address.RequestURI(), Query: "select 1 as v"}

	t.Setenv("PW", password)
	w.load(inURL)
	t.Setenv("PW", "wrong-password")
	if message := w.refuses(inURL, "password authentication failed"); strings.Contains(message, "wrong-password") {
		t.Errorf("the password is in %q", message)
	}
}

func TestUnusablePostgresAddressesAreNotShown(t *testing.T) {
	w := newWarehouse(t)
	for _, address := range []string{
		"postgres://me:hunter2@127.0.0.1:port/db", "postgres://me:x@hunter2@127.0.0.1/db", "postgres://me:1/hunter2@127.0.0.1/db", "password='hunter2",
	} {
		t.Setenv("SHOP_URL", address)
		if message := w.refuses(project.Connection{Postgres: "${SHOP_URL}", Table: "t"}, "address can't be used"); strings.Contains(message, "hunter2") {
			t.Errorf("the password is in %q", message)
		}
	}
	w.refuses(project.Connection{Postgres: "postgres://me:hunter2@127.0.0.1/db", Table: "t"}, "a password is written in project.yaml")
	w.refuses(project.Connection{Postgres: "host=127.0.0.1 password=hunter2", Table: "t"}, "a password is written in project.yaml")
	w.refuses(project.Connection{Postgres: "${WQRUN_NOT_SET}", Table: "t"}, "WQRUN_NOT_SET, which is not set")
	w.refuses(project.Connection{Postgres: "{{ env_var('SHOP_URL') }}", Table: "t"}, "as ${NAME}")
}
