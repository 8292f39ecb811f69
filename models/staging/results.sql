{{ config(materialized='view') }}
-- Every result of every file, in plain columns. The rules in models/cleaned start from here.
select
    cells.result_id,
    cells.row_id,
    cells.entry_id,
    files.cells_before + samples.source_row::bigint * files.width + samples.sample_position + entries.position
        as read_order,

    files.file_id,
    files.source,
    files.source_file,
    files.source_sheet,
    files.shape,
    samples.source_row,
    samples.source_line,
    coalesce(samples.sample_column, entries.source_column) as source_column,

    samples.location,
    samples.water_type,
    samples.sample_date,
    samples.date_precision,
    samples.sample_time,
    samples.utc_offset_minutes,
    samples.sampled_at,
    samples.analysed_at,
    samples.unclear_analysis_date,
    coalesce(entries.depth_m, samples.depth_m) as depth_m,
    coalesce(entries.depth_name, samples.depth_name) as depth_name,
    samples.sample_id,
    samples.sample_kind,
    samples.parent_sample_id,

    entries.parameter_code,
    entries.fraction,
    entries.method,
    entries.statistic,
    entries.value,
    -- A long file's empty value, whose comment calls it a non-detect, is one, unless its qualifier says it is missing.
    case
        when samples.comment_doubt = 'comment_says_non_detect' and entries.is_blank and files.shape = 'long'
            and not entries.is_flagged_missing
            then '<'::enum ('<', '>')
        else entries.censor
    end as censor,
    entries.detection_limit,
    entries.reporting_limit,
    coalesce(entries.reference_value, case when not entries.is_converted then samples.commented_reference end)
        as reference_value,
    entries.lab_doubt,
    samples.comment,
    case
        when coalesce(list_contains(samples.commented_codes, entries.parameter_code), true) then samples.comment_doubt
    end as comment_doubt,

    nullif(entries.value_text, '') as raw_value,
    entries.reported_value,
    samples.reported_id,
    entries.reported_parameter,
    entries.reported_unit,
    entries.reported_qualifier,
    entries.is_unit_assumed,
    entries.is_converted,
    entries.rounding,
    samples.attributes,

    coalesce(samples.set_aside_reason, entries.heading_reason, samples.reason, entries.reason) as reason,
    case
        when samples.set_aside_reason is not null or samples.reason is not null and entries.heading_reason is null
            then samples.fault_text
        else entries.fault_text
    end as fault_text
from staging.result_cells as cells
inner join staging.entries as entries on cells.entry_id = entries.entry_id
inner join staging.samples as samples on cells.row_id = samples.row_id
inner join staging.settled_files as files on entries.file_id = files.file_id
