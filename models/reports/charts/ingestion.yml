# The files, and what changed from one build to the next.
charts:
  - name: file_changes
    title: What changed since the last build
    description: Files that are new, changed or removed, and others whose results now fare differently.
    model: trusted.ingestion_runs
    page: ingestion
    query: |
      with latest as (
          from filtered where build_id = (select max(build_id) from filtered)
      ),
      earlier as (
          from filtered
          where build_id = (select max(build_id) from filtered where build_id < (select max(build_id) from meta.builds))
      )
      select
          case
              when earlier.source_file is null then 'new'
              when latest.source_file is null then 'removed'
              when latest.file_hash is distinct from earlier.file_hash then 'changed'
              else 'same file'
          end as change,
          short_path(coalesce(latest.source_file, earlier.source_file)) as source_file,
          coalesce(latest.source_sheet, earlier.source_sheet) as source_sheet,
          coalesce(latest.raw_rows, 0) - coalesce(earlier.raw_rows, 0) as more_rows,
          coalesce(latest.accepted_measurements, 0) - coalesce(earlier.accepted_measurements, 0) as more_accepted,
          coalesce(latest.rejected_rows, 0) - coalesce(earlier.rejected_rows, 0) as more_rejected,
          coalesce(latest.duplicates_removed, 0) - coalesce(earlier.duplicates_removed, 0) as more_duplicates
      from latest
      full join earlier
          on latest.source_file = earlier.source_file and latest.source_sheet is not distinct from earlier.source_sheet
      where change <> 'same file' or more_accepted <> 0 or more_rejected <> 0 or more_duplicates <> 0
    order_by: change, source_file
    limit: 15
    counts: files
    empty: No file changed, and nor did what became of its results.
    table:
      - column: change
        colors:
          - {value: new, color: var(--blue)}
          - {value: changed, color: var(--orange)}
          - {value: removed, color: var(--red)}
      - {column: source_file, label: File}
      - {column: source_sheet, label: Sheet}
      - {column: more_rows, label: Rows, format: "+,"}
      - {column: more_accepted, label: Accepted, format: "+,"}
      - {column: more_rejected, label: Rejected, format: "+,"}
      - {column: more_duplicates, label: Duplicates, format: "+,"}

  - name: project_changes
    title: Seeds, settings and models that changed
    description: The command wqrun diff shows what they did to each result.
    model: meta.build_changes
    page: ingestion
    position: 5
    optional: true
    query: |
      select kind, name, change, nullif(detail, '') as detail
      from filtered
      where kind <> 'file' and build_id > 1 and build_id = (select max(build_id) from meta.builds)
    limit: 10
    counts: changes

  - name: ingestion_history
    description: Each file, as each build processed it.
    model: trusted.ingestion_runs
    page: ingestion
    position: 10
    query: select * replace (short_path(source_file) as source_file), left(file_hash, 10) as short_hash from filtered
    order_by: ingestion_run_id desc
    limit: 15
    counts: runs, newest first
    table:
      - {column: ingested_at, label: Read at (UTC)}
      - {column: build_id, label: Build}
      - {column: source_file, label: File}
      - {column: source_sheet, label: Sheet}
      - {column: raw_rows, label: Rows}
      - {column: raw_measurement_rows, label: Results}
      - {column: accepted_measurements, label: Accepted}
      - {column: rejected_rows, label: Rejected}
      - {column: duplicates_removed, label: Duplicates}
      - {column: short_hash, label: Hash}

  - name: quality_checklist
    title: Quality of the files as they came
    model: reports.quality_checklist
    page: ingestion
    position: 20
    order_by: position
    counts: checks
    table: [{column: description, label: Check}, {column: found}, {column: checked, label: Out of}]
