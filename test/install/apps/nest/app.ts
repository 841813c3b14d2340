import { webhook } from '@hookonce/express';
import { signclad } from '@hookonce/providers';
import {
  type CanActivate,
  Controller,
  type ExecutionContext,
  HttpCode,
  Inject,
  Injectable,
  type MiddlewareConsumer,
  Module,
  type NestModule,
  Post,
  Req,
  SetMetadata,
} from '@nestjs/common';
import { APP_GUARD, Reflector } from '@nestjs/core';
import type { Request } from 'express';

const hook = webhook({ provider: signclad(), secret: process.env.SIGNCLAD_SECRET });

const Public = () => SetMetadata('isPublic', true);

/** Stands for the app's login, which no sender can pass. */
@Injectable()
class LoginGuard implements CanActivate {
  constructor(@Inject(Reflector) private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    return this.reflector.get('isPublic', context.getHandler()) === true;
  }
}

@Injectable()
export class Contracts {
  readonly signed: string[] = [];
}

@Controller('hooks')
class HooksController {
  constructor(private readonly contracts: Contracts) {}

  @Public()
  @Post('signclad')
  @HttpCode(204)
  receive(@Req() req: Request): void {
    const event = hook.event(req);
    if (event.type === 'document_completed')
      this.contracts.signed.push(event.payload.data.object.id);
  }

  @Post('guarded')
  guarded(): void {}
}

@Module({
  controllers: [HooksController],
  providers: [Contracts, { provide: APP_GUARD, useClass: LoginGuard }],
})
export class AppModule implements NestModule {
  configure(consumer: MiddlewareConsumer): void {
    consumer.apply(hook).forRoutes(HooksController);
  }
}
