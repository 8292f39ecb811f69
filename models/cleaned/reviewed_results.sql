-- The results that each accept, reject or correct decision matches. Where several match one result,
-- rejecting comes before correcting and correcting before accepting; then the latest decision applies.
with decided_series as (
    select places.location, parameters.parameter_code, decisions.decision_id
    from staging.decisions as decisions
    inner join staging.places as places
        on coalesce(decisions.location, places.location) = places.location
    inner join staging.parameters as parameters
        on coalesce(decisions.parameter_code, parameters.parameter_code) = parameters.parameter_code
    where decisions.decision in ('accept', 'reject', 'correct')
),

matches as (
    select results.result_id, results.value as original_value, decisions.*
    from staging.results as results
    inner join decided_series using (location, parameter_code)
    inner join staging.decisions as decisions using (decision_id)
    where results.sample_date >= coalesce(decisions.from_date, results.sample_date)
        and results.sample_date <= coalesce(decisions.to_date, results.sample_date)
        and (decisions.value is null or is_equal(results.value, decisions.value))
        and (decisions.source_file is null or matches_file(results.source_file, decisions.source_file))
        and case
            -- A correction can rescue a mistyped value, but can't fill a blank.
            when results.reason = 'invalid_number' then decisions.corrected_value is not null
            when decisions.decision = 'correct' then results.reason is null and results.value is not null
            else results.reason is null
        end
)

select
    result_id,
    decision_id,
    decision,
    coalesce(corrected_value, converted(original_value, factor, 0)) as corrected_value,
    row_number() over (
        partition by result_id
        order by list_position(['reject', 'correct', 'accept'], decision), decision_id desc
    ) = 1 as is_applied
from matches
