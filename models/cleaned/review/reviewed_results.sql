-- The results that each accept, reject or correct decision matches. Where several match one result,
-- rejecting comes before correcting and correcting before accepting; then the latest decision applies.
with decided_readings as (
    select decisions.decision_id, readings.reading_key, case
        when decisions.decision = 'correct'
            then coalesce(decisions.corrected_value, converted(readings.value, decisions.factor, 0))
        else readings.value
    end as value
    from cleaned.decisions as decisions
    inner join cleaned.readings as readings
        on coalesce(decisions.parameter_id, readings.parameter_id) = readings.parameter_id
        and (decisions.value is null or abs(readings.value - decisions.value) <= 1e-9 * abs(decisions.value))
    where case decisions.decision
        when 'accept' then readings.reason is null
        when 'reject' then readings.reason is null
        -- A correction can rescue a mistyped value, but can't fill a blank.
        when 'correct' then readings.value is not null and coalesce(readings.reason, 'out_of_range') = 'out_of_range'
            or readings.reason = 'invalid_number' and decisions.corrected_value is not null
    end
),

decided_rows as (
    select decisions.decision_id, samples.row_key
    from cleaned.decisions as decisions
    inner join cleaned.samples as samples
        on decisions.location_id = samples.location_id
        and samples.sample_date between coalesce(decisions.from_date, '-infinity') and coalesce(decisions.to_date, 'infinity')
    where samples.reason is null
    union all
    select decisions.decision_id, samples.row_key
    from cleaned.decisions as decisions
    inner join cleaned.samples as samples
        on samples.sample_date between coalesce(decisions.from_date, '-infinity') and coalesce(decisions.to_date, 'infinity')
    where samples.reason is null and decisions.location_id is null
)

select
    row_key,
    reading_key,
    decision_id,
    decisions.decision,
    decided_readings.value,
    row_number() over (
        partition by row_key, reading_key
        order by list_position(['reject', 'correct', 'accept'], decisions.decision), decision_id desc
    ) = 1 as is_applied
from cleaned.results
inner join decided_rows using (row_key)
inner join decided_readings using (reading_key, decision_id)
inner join cleaned.decisions as decisions using (decision_id)
