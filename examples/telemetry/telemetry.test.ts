import { createReceiver } from '@hookonce/core';
import { memoryInbox, signDelivery } from '@hookonce/core/testing';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import { SpanStatusCode } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import express from 'express';
import { pino } from 'pino';
import request from 'supertest';
import { expect, onTestFinished, test } from 'vitest';
import { observeBacklog } from './backlog.ts';
import { observeDeliveries } from './telemetry.ts';

class OnDemandReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

test('deliveries become spans, metrics with bounded labels, and logs without payloads', async () => {
  const [exporter, reader, lines] = [new InMemorySpanExporter(), new OnDemandReader(), []];
  const spanProcessors = [new SimpleSpanProcessor(exporter)];
  const stop = observeDeliveries({
    tracer: new BasicTracerProvider({ spanProcessors }).getTracer('app'),
    meter: new MeterProvider({ readers: [reader] }).getMeter('app'),
    logger: pino({}, { write: (line) => lines.push(line) }),
    knownTypes: ['document_completed'],
  });
  onTestFinished(stop);

  const options = { provider: signclad(), secret: 'telemetry-secret' };
  const on = { document_completed() {}, document_error: () => Promise.reject(new Error('failed')) };
  const app = express().use(webhook({ ...options, on, onError() {} }));
  for (const type of ['document_completed', 'document_error', 'invented_1', 'invented_2']) {
    const { headers, body } = signDelivery({ ...options, type, id: type });
    await request(app).post('/').set(headers).send(body);
  }

  const { resourceMetrics } = await reader.collect();
  const series = resourceMetrics.scopeMetrics[0].metrics[0].dataPoints;
  expect(
    series.map(({ attributes, value }) => [...Object.values(attributes), value.count]),
  ).toEqual([
    ['signclad', 'delivery', 'processed', 'document_completed', 1],
    ['signclad', 'delivery', 'handler_failed', 'other', 1],
    ['signclad', 'delivery', 'ignored', 'other', 2],
  ]);

  const spans = exporter.getFinishedSpans();
  expect(spans).toHaveLength(4);
  expect(spans[1]).toMatchObject({
    status: { code: SpanStatusCode.ERROR },
    attributes: { 'webhook.key': 'signclad::document_error' },
  });

  expect(lines.map((line) => JSON.parse(line).status)).toEqual([200, 500, 200, 200]);
  const everything = JSON.stringify([lines, spans.map(({ attributes }) => attributes)]);
  expect(everything).not.toMatch(/example\.com|telemetry-secret/);
});

test("an inbox's backlog becomes gauges", async () => {
  const [reader, inbox] = [new OnDemandReader(), memoryInbox()];
  observeBacklog(new MeterProvider({ readers: [reader] }).getMeter('app'), inbox);
  const options = { provider: signclad(), secret: 'telemetry-secret' };
  const now = () => Date.now() - 60_000;
  await createReceiver({ ...options, inbox, namespace: 'contracts', now }).handle(
    signDelivery(options),
  );

  const [events, oldest] = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  expect(events.dataPoints.filter(({ value }) => value > 0)).toMatchObject([
    { value: 1, attributes: { 'webhook.endpoint': 'contracts', 'webhook.state': 'waiting' } },
  ]);
  expect(oldest.dataPoints[0].value).toBeGreaterThanOrEqual(60_000);
});
