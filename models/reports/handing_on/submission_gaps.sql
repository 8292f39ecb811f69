{{ config(materialized='view') }}
-- What a submission still lacks, and where to supply it.
{% set details = 'Add a row to seeds/submission_details.csv.' %}
{% set places = 'Describe the place in seeds/known_locations.csv.' %}
{% set lab = "\"Activity Type\" like '%Sample-%'" %}
{% set collected = "(\"Activity Type\" like 'Sample-%' or \"Activity Type\" like '%Sample-Field%')" %}
{% set well = "ActivityMediaName = 'Groundwater'" %}
{% set no_day = 'A result that is dated only by month or year needs a day. Mend its file.' %}
{% set no_limit = 'Put the limit in its file, or in seeds/default_limits.csv.' %}
{# A column, the rows that need it, and the remedy. #}
{% set needed = {
    'wqx': [
        ('Project ID', 'true', details),
        ('Monitoring Location ID', "\"Activity Type\" not similar to '.*(Lab|Calibration|Reference).*'", details),
        ('Activity Start Date', 'true', no_day),
        ('Activity Start Time Zone', '"Activity Start Time" is not null', places),
        ('Sample Collection Method ID', collected, details),
        ('Sample Collection Equipment Name', collected, details),
        ('Result Sample Fraction', lab ~ " and \"Method Speciation\" in ('as N', 'as P', 'unknown')", details),
        ('Result Status ID', 'true', details),
        ('Result Analytical Method ID', lab, details),
        ('Result Analytical Method Context', '(' ~ lab ~ ' or "Result Analytical Method ID" is not null)', details),
        ('Result Detection/Quantitation Limit Value', '"Result Detection Condition" is not null', no_limit),
    ],
    'datastream': [
        ('DatasetName', 'true', details),
        ('MonitoringLocationID', 'true', details),
        ('MonitoringLocationLatitude', 'true', places),
        ('MonitoringLocationLongitude', 'true', places),
        ('MonitoringLocationHorizontalCoordinateReferenceSystem', 'true', details),
        ('MonitoringLocationType', 'true', places),
        ('WellUseType', well, details),
        ('WellDepthMeasure', well ~ ' and ActivityDepthHeightMeasure is null and BoreholeDepthMeasure is null',
            details),
        ('ActivityStartDate', 'true', no_day),
        ('ActivityDepthAltitudeReferencePoint', well ~ ' and ActivityDepthHeightMeasure is not null', details),
        ('SampleCondition', well, details),
        ('ResultSampleFraction', 'ResultSampleFraction is not null', details),
        ('ResultDetectionQuantitationLimitMeasure', "ResultDetectionCondition like 'Above%'", no_limit),
        ('ResultAnalyticalMethodName', 'LaboratoryName is not null and ResultAnalyticalMethodID is null', details),
        ('LaboratoryName', 'LaboratoryName is not null', details),
    ],
} %}
{% set columns = {
    'wqx': ('Monitoring Location ID', 'Characteristic Name'),
    'datastream': ('MonitoringLocationID', 'CharacteristicName'),
} %}
with gaps as (
    {%- for destination, needs in needed.items() %}
    select
        '{{ destination }}' as destination,
        "{{ columns[destination][0] }}" as location,
        "{{ columns[destination][1] }}" as name,
        unnest([
            {%- for column, rows, remedy in needs %}
            case when {{ rows }} and coalesce("{{ column }}"::varchar in ('Unspecified', 'UNKWN'), true) then (
                '{{ column }}',
                coalesce('It says ' || "{{ column }}" || '.', 'It is empty.'),
                '{{ remedy }}',
                "{{ column }}" is null
            ) end,
            {%- endfor %}
        ]) as gap
    from reports.{{ destination }}_results

    union all
    {% endfor %}
    select destination, location, parameter_name, unnest([
        case when case destination when 'wqx' then wqx_name else datastream_name end is null then (
            case destination when 'wqx' then 'Characteristic Name' else 'CharacteristicName' end,
            'No name is known for the parameter, so its own is written.',
            'Check its unit, and name it in seeds/submission_names.csv.',
            true
        ) end,
        case when destination = 'datastream' and sample_kind = 'other_qc'
            then ('ActivityType', 'DataStream has no type for this quality control.', 'Leave these rows out.', true)
        end,
        case when statistic is not null then (
            null, 'It is a mean, a maximum or the like, and only its comment says so.', 'Leave these rows out.', false
        ) end,
        case when doubt is not null
            then (null, 'It awaits review, and is marked Preliminary.', 'Decide on it in the review queue.', false)
        end
    ])
    from reports.submitted_results
    cross join (values ('wqx'), ('datastream')) as destinations (destination)

    union all

    select
        unnest(['wqx', 'datastream']),
        location,
        parameter_code,
        (null, 'It is out of range and awaits review, so it is left out.', 'Decide on it in the review queue.', false)
    from trusted.open_results
    anti join trusted.measurements using (result_id)
)

select
    destination,
    gap[1] as column_name,
    gap[2] as problem,
    gap[4] as is_required,
    count(*) as results,
    gap[3] as remedy,
    first_few(list_sort(list(distinct name)), 5) as parameters,
    first_few(list_sort(list(distinct location) filter (location is not null)), 5) as locations
from gaps
where gap is not null
group by destination, gap
order by destination desc, is_required desc, column_name, problem
