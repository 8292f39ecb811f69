-- Pairs each replicate, lab duplicate and spike with its sample: the one that the file names or, failing that,
-- the closest one of the same place, day and depth. Replicates with no sample are paired with the first of them.
{% set analysis = ['parameter_code', 'fraction', 'statistic'] %}
with repeats as materialized (
    select * from cleaned.accepted_results where sample_kind = 'field_replicate'
    union all
    select * from cleaned.all_results where sample_kind in ('lab_duplicate', 'spike')
),

samples as materialized (
    select results.*
    from cleaned.accepted_results as results
    semi join repeats using (parameter_code)
    anti join cleaned.logger_readings using (result_id)
    where value is not null or censor is not null
),

candidates as (
    {% for condition in [
        'upper(repeats.parent_sample_id) = upper(samples.sample_id)',
        same('repeats', 'samples', ['location', 'sample_date', 'depth_m', 'depth_name'])
    ] %}
    {% if not loop.first %}union all{% endif %}
    select
        repeats.result_id,
        samples.result_id as sample_result_id,
        (
            {{ loop.index }},
            samples.sample_kind <> 'sample',
            starts_with(repeats.sample_id, samples.sample_id) is not true,
            repeats.method is distinct from samples.method,
            case when samples.sample_kind = 'sample' then abs(epoch(repeats.sampled_at - samples.sampled_at)) end,
            repeats.source_file <> samples.source_file,
            samples.read_order
        ) as distance
    from repeats
    inner join samples on {{ condition }} and {{ same('repeats', 'samples', analysis) }}
    where (repeats.value is not null or repeats.censor is not null)
        and (samples.sample_kind = 'sample' or samples.read_order < repeats.read_order)
    {% endfor %}
)

select result_id, sample_kind, arg_min(sample_result_id, distance) as sample_result_id
from candidates
inner join repeats using (result_id)
group by result_id, sample_kind
