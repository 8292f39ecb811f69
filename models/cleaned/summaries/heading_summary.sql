-- The headings that could not be read, or whose unit was assumed, with the seed to edit. Printed after each build.
-- Each kind lists its commonest few; trusted.rejected_rows and trusted.observations have them all.
with faults as (
    select
        case coalesce(readings.reason, '')
            when 'unknown_parameter' then 'unknown parameter'
            when 'unknown_unit' then coalesce(headings.unit_fault, 'unknown unit')
            when 'unknown_qualifier' then 'unknown qualifier'
            when '' then if(headings.assumption is not null and readings.value is not null, 'unit assumed', null)
        end as problem,
        concat_ws(' ', tidy_text(headings.parameter_text), case problem
            when 'unknown unit' then '[' || headings.reported_unit || ']'
            when 'unknown qualifier' then '[' || headings.qualifier_text || ']'
            when 'unit assumed' then '[' || headings.assumption || ']'
        end) as heading,
        sum(readings.results)::bigint as results
    from cleaned.readings as readings
    inner join cleaned.headings as headings using (heading_key)
    where problem is not null
    group by all
),

ranked as (
    select *, least(row_number() over (partition by problem order by results desc, heading), 11) as position
    from faults
)

select
    problem,
    if(count(*) = 1, min(heading), count(*) || ' others') as heading,
    sum(results)::bigint as results,
    case problem
        when 'unknown unit' then 'seeds/units.csv'
        when 'unknown qualifier' then 'seeds/qualifiers.csv'
        else 'seeds/parameter_aliases.csv'
    end as seed_to_edit
from ranked
group by problem, position
order by problem = 'unit assumed', problem, position
