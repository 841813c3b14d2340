import 'reflect-metadata';
import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import { Controller, HttpCode, Module, Post, Req } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { Request } from 'express';
import { markSigned } from '../ledger.ts';

const hook = webhook({ provider: signclad(), secret: process.env.SIGNCLAD_SECRET });

@Controller('hooks')
class HooksController {
  @Post('signclad')
  @HttpCode(204)
  async receive(@Req() req: Request): Promise<void> {
    const event = hook.event(req);
    if (event.type === 'document_completed') await markSigned(event);
  }
}

@Module({ controllers: [HooksController] })
class AppModule {}

const app = await NestFactory.create(AppModule, { logger: ['error'] });
// Nest adds its body parser when it starts to listen, so this runs first.
app.use('/hooks/signclad', hook);
await app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
console.log(`Listening on port ${app.getHttpServer().address().port}`);
