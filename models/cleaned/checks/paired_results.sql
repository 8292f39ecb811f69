-- Pairs each replicate, lab duplicate and spike with its sample: the one that the file names or, failing that,
-- the closest one of the same place, day and depth. Replicates with no sample are paired with the first of them.
-- A result that a reviewer rejects keeps its pair, so that a failed check stays on record.
with results as not materialized (
    select
        result_id, read_order, source_file, sample_id, parent_sample_id, sample_kind,
        location, sample_date, sampled_at, depth_m, depth_name,
        parameter_code, fraction, statistic, method, value, censor,
        review_decision is not distinct from 'reject' as is_rejected
    from cleaned.all_results
    where (value is not null or censor is not null)
        and (reason is null or reason = 'quality_control')
        and result_id not in (select result_id from cleaned.rejections where reason in ('out_of_range', 'superseded'))
),

-- Each repeat, with each code that its sample may be filed under. A field replicate is averaged with its sample,
-- so it must have the same code. A spike may be given as a percentage, so its unit may differ.
repeats as materialized (
    select results.*, other_code as sample_code
    from results
    inner join cleaned.same_substances using (parameter_code)
    where sample_kind = 'field_replicate' and other_code = parameter_code
        or sample_kind = 'lab_duplicate' and is_same_unit
        or sample_kind = 'spike'
),

samples as materialized (
    select *
    from results
    anti join cleaned.duplicates using (result_id)
    anti join cleaned.logger_readings using (result_id)
    where sample_kind in ('sample', 'field_replicate')
        and parameter_code in (select sample_code from repeats)
        and (sample_date in (select sample_date from repeats)
            or upper(sample_id) in (select upper(parent_sample_id) from repeats))
),

named_samples as (
    select repeats.result_id, repeats.sample_code, samples.result_id as sample_result_id, true as is_named
    from repeats
    inner join samples
        on repeats.sample_code = samples.parameter_code
        and upper(repeats.parent_sample_id) = upper(samples.sample_id)
),

-- Of samples that are alike in all that counts below, only the first can be the best: of them all (the id starts with
-- nothing), and of those with each id.
first_alike as (
    select
        location, sample_date, sampled_at, depth_m, depth_name, parameter_code, fraction, statistic, method,
        sample_kind, is_rejected, source_file, id_start, arg_min(result_id, read_order) as result_id
    from (select *, unnest(['', sample_id]) as id_start from samples)
    group by all
),

nearby_samples as (
    select repeats.result_id, repeats.sample_code, samples.result_id as sample_result_id, false as is_named
    from (
        select *, left(concat(sample_id), unnest(range(length(concat(sample_id)) + 1))) as id_start from repeats
    ) as repeats
    inner join first_alike as samples
        on repeats.sample_code = samples.parameter_code
        and repeats.id_start = samples.id_start
        and {{ same('repeats', 'samples', ['location', 'sample_date', 'depth_m', 'depth_name']) }}
),

candidates as (
    select * from named_samples
    union all
    select * from nearby_samples
),

-- The best candidate wins. Each line only breaks a tie in those above it, and false comes first.
best as (
    select repeats.result_id, repeats.sample_kind, repeats.is_rejected, arg_min(samples.result_id, (
        not candidates.is_named,
        samples.parameter_code <> repeats.parameter_code,
        samples.sample_kind <> 'sample',
        starts_with(repeats.sample_id, samples.sample_id) is not true, -- as W12-DUP starts with W12
        repeats.method is distinct from samples.method,
        case when samples.sample_kind = 'sample' then abs(epoch(repeats.sampled_at - samples.sampled_at)) end,
        repeats.is_rejected <> samples.is_rejected,
        repeats.source_file <> samples.source_file,
        samples.read_order
    )) as sample_result_id
    from candidates
    inner join repeats using (result_id, sample_code)
    inner join samples on candidates.sample_result_id = samples.result_id
    where {{ same('repeats', 'samples', ['fraction', 'statistic']) }}
        and (samples.sample_kind = 'sample' or samples.read_order < repeats.read_order)
    group by all
)

select
    best.result_id,
    best.sample_kind,
    sample_result_id,
    samples.value as sample_value,
    samples.censor as sample_censor,
    best.is_rejected or samples.is_rejected as is_either_rejected
from best
inner join samples on best.sample_result_id = samples.result_id
