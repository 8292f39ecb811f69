-- The results that each decision matches. Where several match one result, rejecting comes before correcting and
-- correcting before accepting; then the latest decision applies. Drift is taken off whatever else is decided.
with sampled_days as (
    select distinct location, sample_date
    from staging.samples
    where exists (select * from staging.decisions)
),

-- Listing each decision's days first means that a result meets only the decisions of its own day.
decided_days as materialized (
    select decisions.* exclude (location, decided_by, decided_on, reason), days.location, days.sample_date
    from staging.decisions as decisions
    inner join staging.places as places on coalesce(decisions.location, places.location) = places.location
    inner join sampled_days as days on places.location = days.location
    where decisions.decision <> 'fill_gap'
        and (days.sample_date < decisions.from_date or days.sample_date > decisions.to_date) is not true
),

named_files as (
    select patterns.source_file as pattern, files.source_file
    from (select distinct source_file from staging.decisions) as patterns
    inner join (select distinct source_file from staging.checked_files) as files
        on matches_file(files.source_file, patterns.source_file)
),

matches as (
    select
        results.result_id,
        decisions.decision_id,
        decisions.decision,
        results.value as original_value,
        coalesce(decisions.corrected_value, converted(results.value, decisions.factor, 0)) as new_value,
        results.sample_date + results.sample_time as read_at,
        coalesce(start_error, 0)
            + (end_error - coalesce(start_error, 0)) * epoch(read_at - from_at) / epoch(to_at - from_at) as drift,
        coalesce(from_time, to_time) is not null or decisions.decision = 'drift' as is_timed,
        (decisions.source_file is null or named_files.pattern is not null)
            and (lower(decisions.source_column) <> lower(tidy_text(results.source_column))) is not true as is_named
    from staging.results as results
    inner join decided_days as decisions using (location, sample_date)
    left join named_files
        on decisions.source_file = named_files.pattern and results.source_file = named_files.source_file
    where (decisions.parameter_code is null or results.parameter_code = decisions.parameter_code)
        and (not is_timed or read_at between coalesce(from_at, read_at) and coalesce(to_at, read_at))
        and (decisions.value is null or is_equal(results.value, decisions.value))
        and (decisions.depth_m is null or is_equal(results.depth_m, decisions.depth_m))
        and (is_named or is_timed)
        and case
            -- A correction can rescue a mistyped value, but can't fill a blank.
            when results.reason = 'invalid_number' then decisions.corrected_value is not null
            when decisions.decision in ('correct', 'drift') then results.reason is null and results.value is not null
            else results.reason is null
        end
    -- Downloads of a logger overlap, so a decision with times also covers the copies of its readings in other files.
    qualify bool_or(is_named) over (
        partition by decisions.decision_id, results.location, results.parameter_code,
            read_at, results.depth_m, results.value
    )
)

select
    result_id,
    decision_id,
    decision,
    coalesce(
        converted(coalesce(new_value, original_value), 1, -arg_max(drift, decision_id) over (partition by result_id)),
        new_value
    ) as corrected_value,
    row_number() over (
        partition by result_id
        order by list_position(['reject', 'correct', 'accept', 'drift'], decision), decision_id desc
    ) = 1 as is_applied
from matches
