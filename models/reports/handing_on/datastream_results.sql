{{ config(materialized='view') }}
-- The columns of DataStream's schema, version 3.
with results as (
    select
        *,
        water_type is not distinct from 'groundwater' as is_groundwater,
        case water_type
            when 'river' then 'River/Stream' when 'lake' then 'Lake/Pond' when 'estuary' then 'Estuary'
            when 'sea' then 'Ocean' when 'groundwater' then 'Well'
        end as location_type,
        case
            when parameter_code = 'air_temperature' then 'Ambient Air'
            when is_groundwater then 'Groundwater'
            when water_type = 'sea' then 'Ocean Water'
        end as medium,
        case when sample_time is not null then offset_words(utc_offset_minutes) end as zone,
        -- Below the surface is negative, and a result that is itself a depth has none.
        case when unit <> 'm' then 0 - depth_m end as height,
        'as ' || replace(speciation, 'not stated', 'Unspecified') as method_speciation,
        is_analysed or speciation is not null or unit like '_g/L' and parameter_code <> 'dissolved_oxygen'
            as needs_fraction,
        -- The fraction of a nutrient is said in other words.
        case
            when speciation in ('N', 'P', 'not stated') is not true then submitted_fraction(fraction)
            when fraction = 'dissolved' then 'Filtered'
            when fraction = 'suspended' then 'Non-Filterable (Particle)'
            when fraction like 'total%' then 'Unfiltered'
        end as sample_fraction,
        case
            when censor = '<' and limit_value is null then 'Not Detected'
            when censor = '<' then 'Below Detection/Quantification Limit'
            when censor = '>' then 'Above Detection/Quantification Limit'
        end as detection_condition,
        case
            when limit_kind = 'detection' then 'Method Detection Level'
            when limit_kind is not null then 'Reporting Limit'
        end as limit_type
    from reports.submitted_results
)

select {{ submitted_columns([
    {'name': 'DatasetName', 'default': "'Unspecified'"},
    {'name': 'MonitoringLocationID', 'gives': 'location'},
    {'name': 'MonitoringLocationName', 'gives': 'name',
        'default': "coalesce(location, details['monitoringlocationid'])"},
    {'name': 'MonitoringLocationLatitude',
        'gives': "coalesce(latitude, try_cast(details['monitoringlocationlatitude'] as double))", 'is_typed': true},
    {'name': 'MonitoringLocationLongitude',
        'gives': "coalesce(longitude, try_cast(details['monitoringlocationlongitude'] as double))", 'is_typed': true},
    {'name': 'MonitoringLocationHorizontalCoordinateReferenceSystem', 'default': "'UNKWN'"},
    {'name': 'MonitoringLocationHorizontalAccuracyMeasure'},
    {'name': 'MonitoringLocationHorizontalAccuracyUnit'},
    {'name': 'MonitoringLocationVerticalMeasure'},
    {'name': 'MonitoringLocationVerticalUnit'},
    {'name': 'MonitoringLocationVerticalAccuracyMeasure', 'where': 'is_groundwater'},
    {'name': 'MonitoringLocationVerticalAccuracyUnit', 'where': 'is_groundwater'},
    {'name': 'MonitoringLocationVerticalCollectionMethod', 'where': 'is_groundwater'},
    {'name': 'MonitoringLocationVerticalCoordinateReferenceSystem', 'where': 'is_groundwater'},
    {'name': 'MonitoringLocationType', 'gives': 'location_type', 'default': "'Unspecified'"},
    {'name': 'WellID', 'where': 'is_groundwater'},
    {'name': 'WellIDContext', 'where': 'is_groundwater'},
    {'name': 'WellUseType', 'where': 'is_groundwater'},
    {'name': 'AquiferCode', 'where': 'is_groundwater'},
    {'name': 'AquiferUnitName', 'where': 'is_groundwater'},
    {'name': 'AquiferType', 'where': 'is_groundwater'},
    {'name': 'AquiferUnitPorosityType', 'where': 'is_groundwater'},
    {'name': 'LithologyType', 'where': 'is_groundwater'},
    {'name': 'BoreholeDepthMeasure', 'where': 'is_groundwater'},
    {'name': 'BoreholeDepthUnit', 'where': 'is_groundwater'},
    {'name': 'WellDepthMeasure', 'where': 'is_groundwater'},
    {'name': 'WellDepthUnit', 'where': 'is_groundwater'},
    {'name': 'WellOpenIntervalTopMeasure', 'where': 'is_groundwater'},
    {'name': 'WellOpenIntervalTopUnit', 'where': 'is_groundwater'},
    {'name': 'WellOpenIntervalBottomMeasure', 'where': 'is_groundwater'},
    {'name': 'WellOpenIntervalBottomUnit', 'where': 'is_groundwater'},
    {'name': 'EventID', 'gives': 'activity_id'},
    {'name': 'ActivityType', 'gives': 'activity_type'},
    {'name': 'ActivityMediaName', 'gives': 'medium', 'default': "'Surface Water'"},
    {'name': 'ActivityStartDate', 'gives': 'sample_date', 'is_typed': true},
    {'name': 'ActivityStartTime', 'gives': 'sample_time'},
    {'name': 'ActivityStartTimeZone', 'gives': 'zone', 'where': 'sample_time is not null'},
    {'name': 'ActivityEndDate'},
    {'name': 'ActivityEndTime'},
    {'name': 'ActivityEndTimeZone'},
    {'name': 'ActivityDepthHeightMeasure', 'gives': 'height', 'is_typed': true},
    {'name': 'ActivityDepthHeightUnit', 'gives': "case when height is not null then 'm' end"},
    {'name': 'ActivityDepthAltitudeReferencePoint', 'where': 'is_groundwater'},
    {'name': 'ActivityDepthAltitudeReferencePointMeasure', 'where': 'is_groundwater'},
    {'name': 'ActivityDepthAltitudeReferencePointUnit', 'where': 'is_groundwater'},
    {'name': 'SampleCondition', 'where': 'is_groundwater'},
    {'name': 'SampleCollectionEquipmentName'},
    {'name': 'SampleCollectionMethodName', 'where': 'is_groundwater'},
    {'name': 'SampleCollectionMethodID', 'where': 'is_groundwater'},
    {'name': 'SampleCollectionMethodContext', 'where': 'is_groundwater'},
    {'name': 'CharacteristicName', 'gives': 'datastream_name', 'default': 'parameter_name'},
    {'name': 'MethodSpeciation', 'gives': 'method_speciation'},
    {'name': 'ResultSampleFraction', 'gives': 'sample_fraction', 'where': 'needs_fraction', 'default': "'Unspecified'"},
    {'name': 'ResultValue', 'gives': 'value', 'is_typed': true},
    {'name': 'ResultUnit', 'gives': 'case when censor is null or datastream_name is null then unit end'},
    {'name': 'ResultValueType', 'gives': 'value_type', 'default': "'Actual'"},
    {'name': 'ResultDetectionCondition', 'gives': 'detection_condition'},
    {'name': 'ResultDetectionQuantitationLimitMeasure', 'gives': 'limit_value', 'is_typed': true},
    {'name': 'ResultDetectionQuantitationLimitUnit', 'gives': 'limit_unit'},
    {'name': 'ResultDetectionQuantitationLimitType', 'gives': 'limit_type'},
    {'name': 'ResultStatusID', 'gives': 'status'},
    {'name': 'ResultComment', 'gives': 'comment'},
    {'name': 'ResultAnalyticalMethodID', 'where': 'is_analysed'},
    {'name': 'ResultAnalyticalMethodContext', 'where': 'is_analysed'},
    {'name': 'ResultAnalyticalMethodName', 'gives': 'method', 'where': 'is_analysed', 'default': "'Unspecified'"},
    {'name': 'AnalysisStartDate'},
    {'name': 'AnalysisStartTime'},
    {'name': 'AnalysisStartTimeZone'},
    {'name': 'LaboratoryName', 'where': 'is_analysed', 'default': "'Unspecified'"},
    {'name': 'LaboratorySampleID', 'gives': 'sample_id'},
]) }}
from results
order by location, sample_date, sample_time, activity_id, read_order
