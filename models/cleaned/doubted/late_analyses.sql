-- Doubts a result that was analysed after its holding time in seeds/holding_times.csv, whatever times of day the file
-- leaves out, or whose date of analysis makes no sense.
-- A dissolved form, or one of unstated speciation, takes its parameter's time if it has none of its own.
with limits as (
    select parameters.parameter_code, times.holding_time
    from staging.parameters as parameters
    inner join seeds.holding_times as times on times.parameter_code in (
        parameters.parameter_code, regexp_replace(parameters.parameter_code, '_(dissolved|unspecified)$', '')
    )
    qualify row_number() over (partition by parameters.parameter_code order by length(times.parameter_code) desc) = 1
)

select
    result_id,
    if(analysed_at is null, 'unclear_analysis_date', 'holding_time') as doubt,
    coalesce(
        format('Analysed on {}, past its holding time of {}', analysed_at::date, holding_time),
        format('Its date of analysis, "{}", is no day on or after its sample''s', unclear_analysis_date)
    ) as explanation
from cleaned.accepted_results
inner join limits using (parameter_code)
where (analysed_at is not null or unclear_analysis_date is not null)
    and coalesce(
        analysed_at > last_day_of(sample_date, date_precision) + coalesce(sample_time, time '23:59:59')
            + holding_time::interval,
        true
    )
    and (value is not null or censor is not null)
    and method is distinct from 'field'
    and lab_doubt is distinct from 'holding_time'
