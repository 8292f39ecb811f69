package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// snapshotFiles gives each snapshot block, and each snapshot written in YAML alone, a file of its own select.
func (c *compiler) snapshotFiles() []nodeFile {
	var files []nodeFile
	add := func(place project.Place, name, text string, within ...string) {
		file := project.File{Path: place.File, Text: strings.Repeat("\n", place.Line-1) + text}
		files = append(files, nodeFile{file, snapshotRole,
			slices.Concat(c.project.FoldersOf(file), within, []string{name})})
	}
	for _, file := range c.project.Snapshots {
		blocks, err := c.library.Snapshots(file)
		c.fail(err)
		for _, block := range blocks {
			add(project.Place{File: file.Path, Line: block.BodyLine}, block.Name, block.Source, file.Name())
		}
	}
	for _, entry := range c.project.Properties.Snapshots {
		if entry.Relation != "" {
			add(entry.Place, entry.Name, "select * from {{ "+entry.Relation+" }}")
		}
	}
	return files
}

func (n *nodeConfig) addSnapshotSetters(all setters) {
	s := &n.Snapshot
	all["materialized"] = oneOf(new(string), snapshotRole)
	all["strategy"], all["updated_at"] = oneOf(&s.Strategy, "timestamp", "check"), text(&s.UpdatedAt)
	all["check_cols"], all["target_schema"] = names(&s.CheckColumns), text(&n.targetSchema)
	all["hard_deletes"] = oneOf(&s.HardDeletes, "ignore", "invalidate", "new_record")
	all["dbt_valid_to_current"] = text(&s.ValidToCurrent)
	all["invalidate_hard_deletes"] = func(value any) error {
		var invalidates bool
		err := flag(&invalidates)(value)
		if invalidates {
			s.HardDeletes = "invalidate"
		}
		return err
	}
	all["snapshot_meta_column_names"] = func(value any) error {
		return setters{
			"dbt_scd_id": text(&s.IDColumn), "dbt_updated_at": text(&s.UpdatedColumn),
			"dbt_valid_from": text(&s.FromColumn), "dbt_valid_to": text(&s.ToColumn),
			"dbt_is_deleted": text(&s.DeletedColumn),
		}.setAll([]any{value}, map[string]any{})
	}
}

// asSnapshot starts a snapshot's settings. To the rest of the runner it is an incremental model that keeps its history.
func (n *nodeConfig) asSnapshot() {
	n.Materialized, n.KeepsHistory, n.OnSchemaChange = graph.Incremental, true, "append_new_columns"
	n.Snapshot = graph.Snapshot{
		HardDeletes: "ignore", ValidToCurrent: "null", IDColumn: "dbt_scd_id", UpdatedColumn: "dbt_updated_at",
		FromColumn: "dbt_valid_from", ToColumn: "dbt_valid_to", DeletedColumn: "dbt_is_deleted",
	}
}

func (n *nodeConfig) checkSnapshot() error {
	switch s := n.Snapshot; {
	case s.Strategy == "" || n.UniqueKey == nil:
		return errors.New("a snapshot needs a unique_key, and a strategy: timestamp or check")
	case s.Strategy == "timestamp" && s.UpdatedAt == "":
		return fmt.Errorf("the strategy %s needs updated_at", s.Strategy)
	case s.Strategy == "check" && s.CheckColumns == nil:
		return fmt.Errorf("the strategy %s needs check_cols: a list, or all", s.Strategy)
	}
	return nil
}
