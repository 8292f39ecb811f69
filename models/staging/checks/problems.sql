-- All that awaits a seed row. Names, units and codes stop the build when they cost a file too many of its results.
with value_problems as (
    -- Until its column of units is read, a file's names would all seem to lack one.
    select *
    from staging.value_problems
    where file_id not in (select file_id from staging.telling_columns where role in ('unit', 'parameter'))
),

totals as (
    select file_id, sum(results) as results
    from staging.sample_readings
    group by file_id
),

losses as (
    select
        file_id,
        sum(problems.results) as lost,
        coalesce(sum(problems.results) filter (is_unnamed), 0) as unnamed,
        any_value(totals.results) as results
    from value_problems as problems
    inner join totals using (file_id)
    where problems.is_lost
    group by file_id
),

stopped as (
    select *
    from losses
    where lost / results > greatest({{ var('max_unknown_share') }}, {{ var('max_rejected_share') }})
        or lost - unnamed > {{ var('max_rejected_share') }} * greatest(results - unnamed, lost - unnamed)
)

select * from staging.file_problems
union all by name
select problems.* exclude (is_lost, is_unnamed), problems.is_lost is true and stopped.file_id is not null as stops
from value_problems as problems
left join stopped using (file_id)
union all by name
select
    file_id,
    'file' as kind,
    format('{} of its {} values are not understood.', least(lost, results), results) as problem,
    true as stops
from stopped
