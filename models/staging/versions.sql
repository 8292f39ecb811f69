-- Each result that a fuller file gives too, and what differs between them. `differences` is NULL if they agree.
-- One sample id at one place on one day is always one sample. Anything else is only if the two files are versions of
-- each other, which they are when most of what can be compared speaks for it. Agreeing non-detects say little.
with same_day as materialized (
    select
        result_id, file_id, other_result_id, other_file_id, differences, has_same_id as is_certain, false as is_moved,
        case
            when has_same_id then true
            when not is_blank and (censor is null or differences <> '') then differences = ''
        end as is_evidence
    from staging.same_day_links
),

-- Ids that stand for one sample in their file. Those that come back in many files are merely reused.
identified as materialized (
    select
        *,
        count(distinct (location, sample_date)) over (partition by sample_id) <= 2 as is_rare,
        not regexp_full_match(sample_id, '\D?0*\d?\d') as is_telling
    from staging.shared_results
    where sample_id is not null and not is_blank
    qualify count(distinct (location, sample_date)) over (partition by sample_id, file_id) = 1
),

rare_ids as (
    select distinct sample_id, file_id, file_order, location, sample_date from identified where is_rare
),

file_pairs as (
    select file_id, other_file_id from same_day
    union
    select own.file_id, other.file_id
    from rare_ids as own
    inner join rare_ids as other using (sample_id)
    where own.file_order > other.file_order and (own.location, own.sample_date) <> (other.location, other.sample_date)
),

moved as (
    select
        own.result_id, own.file_id, other.result_id as other_result_id, other.file_id as other_file_id,
        concat_ws(
            ' and ',
            if({{ same_value('own', 'other') }}, null, 'value'),
            if(own.location = other.location, null, 'place'),
            if(own.sample_date = other.sample_date, null, 'date')
        ) as differences,
        false as is_certain,
        true as is_moved,
        case when contains(differences, ' and ') then false when own.censor is null then own.is_telling end
            as is_evidence
    from identified as own
    inner join file_pairs using (file_id)
    inner join identified as other
        on file_pairs.other_file_id = other.file_id
        and {{ same('own', 'other', ['sample_id', 'analysis', 'fraction', 'depth_m', 'depth_name']) }}
    where (own.location, own.sample_date) <> (other.location, other.sample_date)
),

links as materialized (
    select *
    from (select * from same_day union all by name select * from moved)
    window both_files as (partition by file_id, other_file_id)
    qualify is_certain
        or coalesce(avg(is_evidence::integer) over both_files > 0.5, not bool_or(is_moved) over both_files)
),

-- With no ids, a row of a sheet that was saved again is known by its number and its values.
resaved_files as (
    select links.file_id, other_file_id
    from links
    inner join staging.settled_files as own on links.file_id = own.file_id
    inner join staging.settled_files as other on links.other_file_id = other.file_id
    group by links.file_id, other_file_id, own.result_count, other.result_count
    having count(*) > greatest(own.result_count, other.result_count) / 2
),

unnamed as materialized (
    select result_id, file_id, source_row, location, sample_date, parameter_code, value, censor
    from staging.results
    where sample_id is null and reason is null and value is not null
        and file_id in (select unnest([file_id, other_file_id]) from resaved_files)
),

moved_rows as (
    select
        own.result_id,
        other.result_id as other_result_id,
        if(own.location = other.location, 'date', 'place') as differences
    from unnamed as own
    inner join resaved_files as pairs using (file_id)
    inner join unnamed as other
        on pairs.other_file_id = other.file_id and {{ same('own', 'other', ['source_row', 'parameter_code']) }}
    anti join links on own.result_id = links.result_id and other.file_id = links.other_file_id
    anti join links as taken on other.result_id = taken.other_result_id and own.file_id = taken.file_id
    where (own.location = other.location) <> (own.sample_date = other.sample_date)
    window same_rows as (partition by own.file_id, other.file_id, own.source_row)
    -- All its values must be the same, and one of them a detection.
    qualify bool_and({{ same_value('own', 'other') }}) over same_rows and bool_or(own.censor is null) over same_rows
)

select result_id, other_result_id, nullif(differences, '') as differences
from (select result_id, other_result_id, differences from links union all select * from moved_rows)
