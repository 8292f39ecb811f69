package extract

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/extract/spool"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// state is what meta.extracts keeps of an extract for the next one.
type state struct {
	// Definition is a hash of the settings that decide which rows are read.
	Definition string
	// Database is a hash of the address that a cursor belongs to.
	Database string `json:",omitempty"`
	Columns  []spool.Column
	// Cursor is the highest value so far, or nil.
	Cursor  *mark        `json:",omitempty"`
	Overlap spool.Digest `json:",omitzero"`

	fingerprint string
	rowCount    int64
}

// mark is a cursor's value, spelled as its database spells it.
type mark struct {
	Value    string
	IsNumber bool `json:",omitempty"`
}

// readState returns nil unless the published raw table is still the one that the recorded extract wrote.
func readState(ctx context.Context, published engine.Querier, name string) (*state, error) {
	if published == nil {
		return nil, nil
	}
	relations, err := engine.Relations(ctx, published)
	if err != nil {
		return nil, err
	}
	for _, needed := range []string{"meta.extracts", raw.Table(name).Key()} {
		if _, exists := relations[needed]; !exists {
			return nil, nil
		}
	}
	var last state
	var encoded string
	err = published.QueryRowContext(ctx, `
		select extracts.fingerprint, extracts.state::varchar, files.row_count
		from meta.extracts as extracts
		inner join meta.source_files as files on files.source = extracts.source and files.file_hash = extracts.fingerprint
		where extracts.source = ?`, name).Scan(&last.fingerprint, &encoded, &last.rowCount)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &last, json.Unmarshal([]byte(encoded), &last)
}

func definition(c project.Connection) string {
	if api := c.API; api != nil {
		paging := api.Paging
		paging.MaxPages = 0
		return hash(api.URL, api.Headers, api.Params, api.Records, paging)
	}
	return hash(c.SQLite, c.Postgres, c.Table, c.Query, c.Cursor, c.UniqueKey)
}

func hash(parts ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(parts) // The parts are plain data, which always encodes.
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
