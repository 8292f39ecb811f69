-- The results that another file may give too, since it has their place and day, or their sample id.
-- Two results are compared only if they share a slot: one analysis at one place on one day. On a crowded day, such as
-- a logger's, each time, depth and sample id has a slot of its own.
{% set most_in_a_slot = 6 %}
with samples as (
    select file_id, row_id, location, sample_date, upper(sample_id) as sample_id
    from staging.samples
    where set_aside_reason is null and reason is null
),

shared_rows as (
    {%- for shared in ['location, sample_date', 'sample_id'] %}
    {{ 'union' if not loop.first }}
    select row_id
    from samples
    semi join (select {{ shared }} from samples group by all having min(file_id) <> max(file_id)) using ({{ shared }})
    {%- endfor %}
),

results as materialized (
    select
        result_id, row_id, file_id, read_order, location, sample_date, sample_time, sampled_at, depth_m, depth_name,
        upper(sample_id) as sample_id, reported_id, fraction, lower(method) as method, value, censor,
        coalesce(reason, lab_doubt) as mark,
        value is null and censor is null as is_blank,
        hash(parameter_code, statistic, first_match(lower(method), '^(field)\b')) as analysis,
        hash(location, sample_date, analysis) as day,
        hash(upper(sample_id), reported_id, sample_time, depth_m, depth_name, sample_kind, fraction, method) as sample,
        case when shape = 'wide' and sample_id is null then hash(parameter_code, censor, value) end as in_wide_row
    from staging.results
    semi join shared_rows using (row_id)
    where reason is null or reason = 'rejected_by_source'
),

wide_rows as (
    select row_id, sum(in_wide_row) as all_its_results from results where in_wide_row is not null group by row_id
),

crowded_days as (
    select distinct day, true as is_crowded from results group by day, file_id having count(*) > {{ most_in_a_slot }}
),

slots as not materialized (
    select
        results.* exclude (row_id, day, sample, in_wide_row),
        -- Rows of one file that say all the same are one sample.
        hash(sample, all_its_results) as contents,
        files.has_qualifiers,
        files.cells_before as file_order,
        if(is_crowded, hash(day, sample_time, depth_m, depth_name, sample_id), day) as slot
    from results
    inner join staging.settled_files as files using (file_id)
    left join wide_rows using (row_id)
    left join crowded_days using (day)
),

-- Apart from the other columns, since narrow rows sort far faster.
ranks as (
    select
        result_id,
        dense_rank() over (partition by slot order by file_order) as file_rank,
        dense_rank() over (partition by slot, value, censor order by file_order) as value_rank,
        dense_rank() over (partition by slot, file_id, value, censor order by contents) as occurrence
    from slots
)

select * from slots inner join ranks using (result_id)
