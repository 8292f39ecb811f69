-- Pairs each replicate, lab duplicate and spike with its sample: the one that the file names or, failing that,
-- the closest one of the same place, day and depth. Replicates with no sample are paired with the first of them.
-- A result that a reviewer rejects keeps its pair, so that a failed check stays on record.
{% set analysis = ['parameter_code', 'fraction', 'statistic'] %}
with results as not materialized (
    select result_id, read_order, source_file, location, sample_date, sampled_at, depth_m, depth_name,
        sample_id, parent_sample_id, sample_kind, parameter_code, fraction, statistic, method, value, censor,
        review_decision is not distinct from 'reject' as is_rejected
    from cleaned.all_results
    where (value is not null or censor is not null)
        and (reason is null or reason = 'quality_control')
        and result_id not in (select result_id from cleaned.rejections where reason in ('out_of_range', 'superseded'))
),

repeats as materialized (
    select * from results where sample_kind in ('field_replicate', 'lab_duplicate', 'spike')
),

samples as materialized (
    select *
    from results
    anti join cleaned.duplicates using (result_id)
    anti join cleaned.logger_readings using (result_id)
    where sample_kind in ('sample', 'field_replicate')
        and parameter_code in (select parameter_code from repeats)
        and (hash(location, sample_date) in (select hash(location, sample_date) from repeats)
            or upper(sample_id) in (select upper(parent_sample_id) from repeats))
),

candidates as (
    {%- for is_its_sample in [
        'upper(repeats.parent_sample_id) = upper(samples.sample_id)',
        same('repeats', 'samples', ['location', 'sample_date', 'depth_m', 'depth_name'])
    ] %}
    {% if not loop.first %}union all{% endif %}
    select
        repeats.result_id,
        repeats.sample_kind,
        samples.result_id as sample_result_id,
        samples.value as sample_value,
        samples.censor as sample_censor,
        repeats.is_rejected or samples.is_rejected as is_either_rejected,
        (
            {{ loop.index }},
            samples.sample_kind <> 'sample',
            starts_with(repeats.sample_id, samples.sample_id) is not true,
            repeats.method is distinct from samples.method,
            case when samples.sample_kind = 'sample' then abs(epoch(repeats.sampled_at - samples.sampled_at)) end,
            repeats.is_rejected <> samples.is_rejected,
            repeats.source_file <> samples.source_file,
            samples.read_order
        ) as distance
    from repeats
    inner join samples on {{ is_its_sample }} and {{ same('repeats', 'samples', analysis) }}
    where samples.sample_kind = 'sample' or samples.read_order < repeats.read_order
    {%- endfor %}
)

select * exclude (distance)
from candidates
qualify row_number() over (partition by result_id order by distance) = 1
